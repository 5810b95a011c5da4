# Makes one row of compare's table from the lines that Impel and a peer printed in turn.

function field(name,    i) {
    for (i = 1; i <= NF; i++)
        if (index($i, name "=") == 1)
            return substr($i, length(name) + 2)
    return ""
}

# Keeps values[1..count] in order.
function insert(values, count, value) {
    for (; count > 1 && values[count - 1] > value; count--)
        values[count] = values[count - 1]
    values[count] = value
}

function median(values) {
    return (values[int((rounds + 1) / 2)] + values[int(rounds / 2) + 1]) / 2
}

function spread(values, scale, unit,    middle, digits) {
    middle = median(values) / scale
    digits = middle < 10 ? "%.2f" : middle < 100 ? "%.1f" : "%.0f"
    return sprintf(digits unit " (" digits "-" digits ")", middle, values[1] / scale,
                   values[rounds] / scale)
}

function duration(values) {
    if (median(values) < 1e4)
        return spread(values, 1, " ns")
    return median(values) < 1e6 ? spread(values, 1e3, " us") : spread(values, 1e6, " ms")
}

function fail(why) {
    print trial ": " why >"/dev/stderr"
    failed = 1
    exit 1
}

checksum == "" { checksum = field("checksum") }

field("checksum") != checksum "" {
    fail((NR % 2 ? "Impel" : peer) " gave the checksum " field("checksum") ", not " checksum)
}

NR % 2 == 1 {
    our_time = field("ns_per_unit") + 0
    insert(ours, (NR + 1) / 2, our_time)
    if (field("bytes_per_agent") != "")
        memory = field("bytes_per_agent") ", " field("steady_allocations")
}

NR % 2 == 0 {
    if (our_time == 0)
        fail("too short to be timed")
    insert(theirs, NR / 2, field("ns_per_unit") + 0)
    insert(ratios, NR / 2, field("ns_per_unit") / our_time)
    if (field("bytes_per_agent") != "")
        memory = memory " (" peer ": " field("bytes_per_agent") ", " field("steady_allocations") ")"
}

END {
    if (failed)
        exit 1
    if (NR != 2 * rounds)
        fail("a run failed")
    printf columns, trial, checksum, duration(ours), peer, duration(theirs), spread(ratios, 1, ""),
           memory
}
