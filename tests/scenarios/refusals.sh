# How failures speak of abilities, and the reasons for refusing one.
. "$(dirname "$0")/../cli/expect.sh"

cat >shop.abl <<'END'
event Buy { int count; }
event burn, restock;
wme Till { float change; }
behaving_entity Shop {
    const int PRICE = 75;
    register act sweep();
    int credit = 150;
    long[] jars = {1, 2};
    fsm behavior Trade() {
        Till till = new Till(0.25f);
        state Open {
            ability Buy, sweep, restock;
            on Buy order cost PRICE * order.count from credit, 0.5f from till.change;
            on restock cost 3 from jars[Math.max(0, 1)], 1 from credit;
            -> Burnt on burn;
        }
        final Burnt;
    }
    initial_tree { subgoal Trade(); }
}
END

# fails_with MESSAGE LINE...
fails_with() {
    message=$1
    shift
    printf '%s\n' 'load "shop.abl"' 'test "shop"' spawn tick "$@" 'expect act sweep within 1 tick' \
        >shop.scenario
    expect 1 "$impel" test shop.scenario
    has out "$message"
}

fails_with "That was refused: it costs 225 from credit, which has 150" 'invoke Buy(3)'
fails_with "That was refused: it costs 0.5 from till.change, which has 0.25" 'invoke Buy(2)'
fails_with "That was refused: it costs 3 from jars[Math.max(0, 1)], which has 2" 'invoke restock'
fails_with "That was refused: no chart is running" 'send burn' tick 'invoke sweep'
fails_with "Shop: ability sweep failed" 'invoke sweep' tick 'fail sweep'

# Abilities are listed in source order, though those of a `during` are compiled with its row.
cat >shop.abl <<'END'
event first, second, third;
behaving_entity Shop {
    register act sweep();
    fsm behavior Trade() {
        state Open { ability first; }
        Open -> Shut on first takes 1s during { ability second; }
        state Shut { ability third; }
    }
    initial_tree { subgoal Trade(); }
}
END
fails_with Abilities:
[ "$(sed -n '/Abilities:/,$s/^ *| *\([a-z]*\):.*/\1/p' out | xargs)" = "first second third" ] ||
    fail "the abilities are out of order"

# Whatever is no scenario gets one error.
expect 1 "$impel" test shop.abl
is err "shop.abl: error: this is no scenario: it has no line 'load \"FILE.abl\"'"
