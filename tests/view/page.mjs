// usage: node page.mjs IMPEL CHROMIUM
//
// Records traces, makes their pages, and uses those with real keys and a real pointer.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, afterEach, before, describe, it } from "node:test";
import { pathToFileURL } from "node:url";
import { Browser } from "./browser.mjs";

const [impel, chromium] = process.argv.slice(2);
const here = path.dirname(path.resolve(process.argv[1]));
const fixture = (name) => path.resolve(here, name);
const yardSource = fs.readFileSync(fixture("yard.abl"), "utf8");
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "impel-view-"));
const browser = new Browser(chromium, path.join(scratch, "profile"));
process.chdir(scratch);

function run(...words) {
    const { status, stdout, stderr } = spawnSync(impel, words, { encoding: "utf8" });
    assert.ok(status === 0 || status === 1, stderr);
    assert.doesNotMatch(stderr, /Sanitizer|runtime error/);
    return stdout;
}

function record(trace, sources, ticks) {
    for (const [file, text] of Object.entries(sources)) {
        fs.mkdirSync(path.dirname(file), { recursive: true });
        fs.writeFileSync(file, text);
    }
    run("run", ...Object.keys(sources), "--ticks", String(ticks), "--record", trace);
}

// What only a game does: 13 agents start, the loop is busy, and a new one replaces the first.
function writeRelayTrace(trace) {
    const text = "behaving_entity Runner { register act run(); initial_tree { act run(); } }";
    const settings = { seed: 0, step_budget: 100 };
    const spawn = (number, id) => ({
        spawn: `Runner#${number}`,
        id,
        ...settings,
        instant: [],
        variables: {},
    });
    const decide = (kind, number) => ({
        [kind]: "run",
        agent: `Runner#${number}`,
        number,
        at: "relay.abl:1",
    });
    const start = (number) => ({ ...decide("start", number), args: [] });
    const numbers = Array.from({ length: 13 }, (_, index) => index + 1);
    const programs = [{ load: 1, files: [{ path: "relay.abl", text }] }];
    const lines = [
        { impel_trace: 1, mode: "async", ...settings, programs },
        {
            tick: 0,
            time: 0,
            in: numbers.map((n) => spawn(n, `agent#${n - 1}.1`)),
            out: numbers.map(start),
        },
        { tick: 5, time: 80000, in: [{ destroy: "Runner#1" }], out: [decide("abort", 1)] },
        { tick: 6, time: 96000, in: [spawn(14, "agent#0.2")], out: [start(14)] },
        { end: true },
    ];
    fs.writeFileSync(trace, lines.map((line) => `${JSON.stringify(line)}\n`).join(""));
}

let pageCount = 0;

async function view(trace, fragment = "", ...flags) {
    const page = `${++pageCount}.html`;
    run("view", trace, "-o", page, ...flags);
    await browser.open(pathToFileURL(page) + fragment);
}

const tick = () => browser.run(() => Number(document.getElementById("tick").value));
const agent = async () => (await browser.texts("#agent :checked"))[0];
const expectTexts = async (selector, texts) =>
    assert.deepEqual(await browser.texts(selector), texts);
const markedLines = (look) =>
    browser.run((selector) => {
        return [...document.querySelectorAll(selector)].map((line) => Number(line.dataset.number));
    }, `#source .${look}`);
const lineOf = (words) => yardSource.split("\n").findIndex((line) => line.includes(words)) + 1;

async function expectTicks(steps) {
    for (const [key, expected] of steps) {
        await browser.press(key);
        assert.equal(await tick(), expected, `after ${key}`);
    }
}

// The ends and the corners of what a canvas has in a color of the theme, as fractions of its size.
function paintOf(id, color) {
    return browser.run(
        (canvasId, variable) => {
            const canvas = document.getElementById(canvasId);
            const { width, height } = canvas;
            const wanted = parseInt(
                getComputedStyle(canvas).getPropertyValue(variable).slice(1),
                16,
            );
            const pixels = new DataView(
                canvas.getContext("2d").getImageData(0, 0, width, height).data.buffer,
            );
            const points = [];
            for (let x = 0; x < width; x++) {
                for (let y = 0; y < height; y++) {
                    if (pixels.getUint32((y * width + x) * 4) === wanted * 256 + 255) {
                        points.push({ x: x / width, y: y / height });
                    }
                }
            }
            return points.length > 0 ? { first: points[0], last: points[points.length - 1] } : null;
        },
        id,
        `--${color}`,
    );
}

const assertNear = (actual, expected) =>
    assert.ok(Math.abs(actual - expected) < 0.03, `${actual} is not ${expected}`);

// Where that lane meets a fraction of the timeline's width.
async function lanePoint(name, fraction) {
    const lane = await browser.boxOf("#lanes .lane", name);
    const { x, width } = await browser.boxOf("#timeline");
    return [x + width * fraction, lane.y + 10];
}

describe("the page", () => {
    before(async () => {
        record("yard.trace", { "yard.abl": yardSource }, 100);
        await browser.start(1280, 800);
    });
    afterEach(() => assert.deepEqual(browser.problems.splice(0), []));
    after(async () => {
        await browser.close();
        fs.rmSync(scratch, { recursive: true, maxRetries: 5 });
    });

    it("steps by ticks, by decisions and to faults", async () => {
        await view("yard.trace");
        await expectTicks([
            ["ArrowLeft", 0],
            ["ArrowRight", 1],
            ["Shift+ArrowRight", 11],
            ["ArrowLeft", 10],
            ["n", 26],
            ["n", 46],
            ["p", 26],
            ["End", 99],
            ["ArrowRight", 99],
            ["n", 99],
            ["Home", 0],
        ]);
        await browser.press("ArrowDown");
        assert.equal(await agent(), "Dog#1");
        await expectTicks([["f", 56]]);
        assert.equal(await agent(), "Guard#1");
        assert.match((await browser.texts(".decision.fault"))[0], /division by zero/);
    });

    it("plays to the end and stops there", async () => {
        await view("yard.trace", "#tick=90");
        await browser.press(" ");
        await browser.until(() => document.getElementById("play").ariaPressed === "false");
        assert.equal(await tick(), 99);
    });

    it("goes where the scrubber, the ruler and a typed tick say", async () => {
        await view("yard.trace");
        await browser.click("#scrubber");
        assertNear((await tick()) / 100, 0.5);
        const { x, y, width } = await browser.boxOf("#ruler");
        await browser.drag(x + 20, y + 5, x + width * 0.8, y + 5);
        assertNear((await tick()) / 100, 0.8);
        await browser.click("#tick");
        await browser.run(() => document.getElementById("tick").select());
        await browser.press("3", "0", "Enter");
        await expectTexts("#time", ["480 ms"]);
    });

    it("keeps the tick and the agent in the fragment", async () => {
        await view("yard.trace", "#tick=30&agent=Dog%231&plot=");
        assert.deepEqual([await tick(), await agent()], [30, "Dog#1"]);
        await browser.press("ArrowRight", "ArrowUp");
        await browser.until(() => location.hash === "#tick=31&agent=Guard%231&plot=");
        await browser.run(() => (location.hash = "tick=1000&agent=Nobody&plot=%"));
        await browser.until(() => document.getElementById("tick").value === "99");
        assert.equal(await agent(), "Guard#1");
    });

    it("marks what changed in the tree", async () => {
        await view("yard.trace", "#tick=26");
        await expectTexts("#tree .node.suspended.changed .name", ["patrol", "patrol", "walk"]);
        await expectTexts("#tree .node.ended", ["wait ended"]);
        await expectTexts("#tree .field.changed", ["alarms 0 1"]);
        await browser.press("ArrowRight");
        await expectTexts("#tree .changed, #tree .ended", []);
        await expectTexts("#tree .node.waiting", ["wait waiting · 304 ms left"]);
    });

    it("marks what changed in own and shared memory, and filters them", async () => {
        await view("yard.trace", "#tick=26");
        await expectTexts("#memory h3", ["Guard#1's own", "Yard, shared"]);
        await expectTexts("#memory .changed", ["Clue#2 added", "loudness 50 52"]);
        await expectTexts("#memory .field:not(.changed)", [
            "found 9007199254740993",
            'what "woof"',
        ]);
        await browser.press("n");
        await expectTexts("#memory .removed h4", ["Clue#2 removed"]);
        await browser.click("#memory-filter");
        await browser.press("w", "o", "o", "f");
        await expectTexts("#memory h4", ["Noise#1"]);
        assert.equal(await tick(), 46);
    });

    it("explains each tick as `impel why` does", async () => {
        await view("yard.trace", "", "--from", "24");
        for (const number of [24, 25, 26, 27, 28]) {
            const expected = run(
                "why",
                "yard.trace",
                "--tick",
                String(number),
                "--agent",
                "Guard#1",
            );
            const shown = await browser.run(() =>
                [...document.getElementById("why").children].map((line) => line.textContent),
            );
            assert.deepEqual(
                shown,
                expected
                    .replace("Guard#1. ", "")
                    .split("\n")
                    .map((line) => line.trim())
                    .filter(Boolean),
            );
            await browser.press("ArrowRight");
        }
    });

    it("marks the active lines, and links the explanation to the source", async () => {
        await view("yard.trace", "#tick=26");
        assert.deepEqual(await markedLines("waiting"), [lineOf("wait 320")]);
        assert.deepEqual(await markedLines("decided"), [
            lineOf('act walk("gate'),
            lineOf("Who goes"),
        ]);
        const line = lineOf("behavior investigate");
        await browser.click("#why .place", `yard.abl:${line}`);
        assert.deepEqual(await markedLines("pointed"), [line]);
    });

    it("draws the timeline, which can be clicked, zoomed and dragged", async () => {
        await view("yard.trace");
        const suspended = await paintOf("timeline", "suspended");
        assertNear(suspended.first.x, 0.26);
        assertNear(suspended.last.x, 0.46);

        await browser.click("#lanes .lane .name", "shout");
        assert.equal(await tick(), 26);
        const [x, y] = await lanePoint("bark", 0.36);
        await browser.drag(x, y, x, y);
        assertNear((await tick()) / 100, 0.36);
        assert.equal(await agent(), "Dog#1");

        await browser.press("+");
        const zoomed = await paintOf("timeline", "suspended");
        assertNear(zoomed.last.x - zoomed.first.x, 0.4);
        await browser.drag(x, y, ...(await lanePoint("bark", 0.46)));
        assertNear((await paintOf("timeline", "suspended")).first.x, zoomed.first.x + 0.1);
        await browser.mouse("mouseWheel", x, y, { deltaX: 0, deltaY: 1000 });
        await browser.run(() => new Promise(requestAnimationFrame));
        assert.deepEqual(await paintOf("timeline", "suspended"), suspended);
    });

    it("plots a field or a variable", async () => {
        await view("yard.trace", "#tick=30&plot=");
        assert.equal(await paintOf("plot", "series-0"), null);
        await browser.click("#memory .field", "loudness");
        await expectTexts("#plotted button", ["Yard/Noise.loudness 60"]);
        const { first, last } = await paintOf("plot", "series-0");
        assert.ok(first.x < 0.05 && first.y > 0.8 && last.x > 0.95 && last.y < 0.2, "it rises");

        await browser.click("#tree .field", "alarms");
        await browser.click("#plotted button", "loudness");
        await expectTexts("#plotted button", ["alarms 1"]);
        await expectTexts("#plot-add option", ["Add a field", "Clue.found", "Yard/Noise.loudness"]);
    });

    it("plots extreme numbers, and leaves gaps for those that are not finite", async () => {
        const values = ["-1.7e308", "0.0 / 0.0", "1.0 / 0.0", "1.7e308"];
        const steps = values.map((value) => `mental_act { x = ${value}; } wait 16;`).join(" ");
        const source = `behaving_entity E { double x; initial_tree { sequential { ${steps} } } }`;
        record("extremes.trace", { "extremes.abl": source }, 10);
        await view("extremes.trace", "#tick=1");
        await expectTexts("#plotted button", ["x NaN"]);
        const { first, last } = await paintOf("plot", "series-0");
        assert.ok(first.y > 0.8 && last.y < 0.2, "it rises");
    });

    it("switches between light and dark", async () => {
        await view("yard.trace");
        const background = () => browser.run(() => getComputedStyle(document.body).backgroundColor);
        const first = await background();
        await browser.press("t");
        assert.notEqual(await background(), first);
        assert.ok(await paintOf("timeline", "goal"));
    });

    it("keeps users' text as text", async () => {
        const markup =
            "</script><!--<script><img src=x onerror=alert(1)>&amp; ' $& :0 007 \u2028\u{1f415}";
        const words = `${markup}"\\`;
        const file = "</script><!--/<b>(x)+\"'.abl";
        const lines = [
            `wme Note { String words; } // ${markup}`,
            "behaving_entity __proto__ {",
            "    register act say(String) with Hold;",
            `    String words = ${JSON.stringify(words)};`,
            "    initial_tree {",
            "        mental_act { BehavingEntity.getBehavingEntity().addWME(new Note(words)); }",
            "        mental_act {",
            "            WorkingMemory.lookupRegisteredMemory(words).addWME(new Note(null));",
            "        }",
            "        mental_act { System.out.println(words); }",
            "        act say(words);",
            "    }",
            "} // caf",
        ];
        const latin1 = Buffer.from([0xe9, 0xff]);
        const source = Buffer.concat([Buffer.from(`\ufeff${lines.join("\r\n")}`), latin1]);
        record("<!--<script>.trace", { [file]: source }, 2);
        await view("<!--<script>.trace");

        await expectTexts("img, #source b, #why b", []);
        assert.equal((await browser.texts("script")).length, 2);
        assert.equal(await agent(), "__proto__#1");
        await expectTexts("#path", ["<!--<script>.trace"]);
        await expectTexts("#files button", [path.basename(file)]);
        await expectTexts(".decision.print .words", [words]);
        await expectTexts("#memory h3", ["__proto__#1's own", `${words}, shared`]);
        const quoted = JSON.stringify(words).replace("\u2028", "\\u2028");
        await expectTexts("#memory .value", [quoted, "null"]);
        const listing = await browser.run(() =>
            [...document.querySelectorAll(".line")].map((line) => line.textContent),
        );
        assert.deepEqual(listing, `${lines.join("\n")}\u00e9\u00ff`.split("\n"));
        await browser.click("#why .place", `${path.basename(file)}:11`);
        assert.deepEqual(await markedLines("pointed"), [11]);
    });

    it("opens the file that a place is in", async () => {
        record(
            "two.trace",
            {
                "a/part.abl": "behaving_entity A { initial_tree { wait; } }",
                "b/part.abl": "\nbehaving_entity B { initial_tree {\nwait; } }",
            },
            1,
        );
        await view("two.trace");
        assert.deepEqual(await markedLines("waiting"), [1]);
        await browser.press("ArrowDown");
        assert.deepEqual(await markedLines("waiting"), [3]);
    });

    it("shows the chosen ticks and agents", async () => {
        await view("yard.trace", "", "--from", "30", "--to", "40", "--agent", "Dog");
        await expectTexts("#extent", ["ticks 30 to 40 · 1 of 2 agents"]);
        await expectTexts("#memory .changed", []);
        await expectTicks([
            ["Home", 30],
            ["End", 40],
        ]);
        await expectTexts("#memory .changed", ["loudness 78 80"]);
    });

    it("follows agents that come and go, and ticks that were merged", async () => {
        writeRelayTrace("relay.trace");
        await view("relay.trace", "#tick=2&agent=Runner%231", "--agent", "Runner#1,Runner#14");
        await expectTexts("#notes li", []);
        assert.equal(await tick(), 5);
        await expectTexts(".decision .words", ["run"]);
        await expectTexts("#tree .ended .name", ["initial_tree", "run"]);
        await expectTicks([["ArrowRight", 6]]);
        await expectTexts("#tree", ["Runner#1 was destroyed in tick 5."]);
        await browser.press("ArrowDown", "ArrowLeft");
        await expectTexts("#why", ["Runner#14 is spawned in tick 6."]);
    });

    it("gives the place of an agent that died before the page to another", async () => {
        writeRelayTrace("relay.trace");
        await view("relay.trace", "", "--from", "6");
        const names = Array.from({ length: 12 }, (_, index) => `Runner#${index + 2}`);
        await expectTexts("#agent option", names);
        assert.match((await browser.texts("#notes .note"))[0], /^1 of 13 agents is left out/);
    });

    it("shows states over time, transitions and ignored events", async () => {
        record("crew.trace", { "crew.abl": fs.readFileSync(fixture("crew.abl"), "utf8") }, 80);
        await view("crew.trace", "", "--agent", "Door");
        await expectTexts("#lanes .lane .name", [
            ...["swing", "swing", "Open", "Hinge"],
            ...["creak", "transitions", "ignored events"],
        ]);
        await browser.click("#lanes .lane .name", "ignored events");
        await expectTexts(".decision.ignored .words", ["Push(2)"]);
        await browser.click("#lanes .lane .name", "transitions");
        await expectTexts("#tree .node.running .name", [
            ...["initial_tree", "swing", "swing"],
            ...["Open", "Hinge", "Swinging", "creak", "Lamp"],
        ]);
        await expectTexts("#tree .ended .name", ["Shut"]);
        await browser.click("#lanes .lane .name", "Hinge");
        assert.equal(await tick(), 34);
        await expectTexts(".decision.state .words", ["Still"]);
    });

    it("shows a joint goal with its team", async () => {
        await view("crew.trace", "#tick=21", "--agent", "Bob");
        assert.ok((await browser.texts("#tree .details")).includes("team Ann#1, Bob#1"));
        assertNear((await paintOf("timeline", "team")).first.x, 20 / 80);
    });

    it("shows groups, and the source of a patch", async () => {
        await view(fixture("squad.jsonl"));
        assert.equal((await browser.texts("#tree .name"))[0], "Medic in red");
        await browser.press("End");
        assert.equal((await browser.texts("#tree .name"))[0], "Scout in blue");
        assert.equal((await browser.texts("#tree .details"))[0], "under Soldier#1");
        await expectTexts("#memory h3", ["Soldier#1's own", "blue, shared", "red, shared"]);
        await browser.click(".decision .place", "drill.patch:2");
        await expectTexts("#files [aria-current=true]", ["drill.patch"]);
        assert.deepEqual(await markedLines("pointed"), [2]);
    });

    it("follows a game through a rollback and a reload", async () => {
        await view(fixture("../traces/leaps.jsonl"), "#tick=3");
        assert.match((await browser.texts("#time"))[0], /^48 ms · rolled back$/);
        assert.match((await browser.texts("#source"))[0], /"done"/);
        await browser.press("End");
        assert.equal(await tick(), 7);
        assert.match((await browser.texts("#source"))[0], /"over"/);
    });

    it("shows a transition that has no target, and the time that a state has left", async () => {
        const source = `behaving_entity Clock {
            event Beat;
            fsm behavior run() { state Tick { on Beat do {} -> Tick after 1s; } }
            initial_tree {
                subgoal run();
                sequential { wait 20ms; mental_act { __$thisEntity.send(new Beat()); } }
            } }`;
        record("stay.trace", { "stay.abl": source }, 4);
        await view("stay.trace");
        assert.ok((await browser.texts("#tree .state")).includes("active · 1.000 s left"));
        await browser.click("#lanes .lane .name", "transitions");
        await expectTexts(".decision.transition .words", ["Tick (stays) on Beat"]);
    });

    it("says that the trace was cut short", async () => {
        const whole = fs.readFileSync("yard.trace");
        fs.writeFileSync("cut.trace", whole.subarray(0, whole.length - 200));
        await view("cut.trace");
        assert.match((await browser.texts("#notes .warning"))[0], /cut short/);
    });
});
