// The bar at the top, and the keys.
import { baseName, byId, duration, element, fill } from "./dom.js";
import { clamp, neighbor } from "./search.js";
import { goTo, state, update, watch, zoom } from "./state.js";
import { frameOfTick, leapNote, trace } from "./trace.js";

const LONGEST_PAUSE = 250e3; // in microseconds: play does not sit through a long tick

let playback = 0; // the request for its next animation frame

function setPlayback(request) {
    playback = request;
    byId("play").ariaPressed = request !== 0;
}

// At the speed of the game.
function playFrom(then, owed) {
    setPlayback(
        requestAnimationFrame((now) => {
            const lengthOf = (frame) =>
                clamp(trace.played[frame + 1] - trace.played[frame], 0, LONGEST_PAUSE);
            let left = owed + clamp((now - then) * 1e3, 0, LONGEST_PAUSE);
            let { frame } = state;
            for (; frame + 1 < trace.frameCount && left >= lengthOf(frame); frame++) {
                left -= lengthOf(frame);
            }
            goTo(frame);
            if (frame + 1 < trace.frameCount) {
                playFrom(now, left);
            } else {
                setPlayback(0);
            }
        }),
    );
}

function togglePlay() {
    if (playback) {
        cancelAnimationFrame(playback);
        setPlayback(0);
    } else {
        goTo(state.frame + 1 < trace.frameCount ? state.frame : 0);
        playFrom(performance.now(), 0);
    }
}

function goToDecision(direction) {
    goTo(neighbor(state.agent ? state.agent.busyFrames : [], state.frame, direction));
}

// After the last comes the first again.
function goToFault() {
    const faults = trace.agents.flatMap((agent) =>
        [...agent.decisions]
            .filter(([, decisions]) => decisions.some(({ kind }) => kind === "fault"))
            .map(([frame]) => ({ agent, frame })),
    );
    faults.sort((a, b) => a.frame - b.frame);
    const here = faults.findIndex(
        ({ agent, frame }) => agent === state.agent && frame === state.frame,
    );
    const next =
        (here >= 0 ? faults[here + 1] : faults.find(({ frame }) => frame >= state.frame)) ||
        faults[0];
    if (next) {
        goTo(next.frame, next.agent);
    }
}

function stepAgent(direction) {
    goTo(state.frame, trace.agents[trace.agents.indexOf(state.agent) + direction]);
}

const stride = (event) => (event.shiftKey ? 10 : 1);

const ACTIONS = {
    back: (event) => goTo(state.frame - stride(event)),
    forward: (event) => goTo(state.frame + stride(event)),
    first: () => goTo(0),
    last: () => goTo(trace.frameCount),
    previousDecision: () => goToDecision(-1),
    nextDecision: () => goToDecision(1),
    nextFault: goToFault,
    previousAgent: () => stepAgent(-1),
    nextAgent: () => stepAgent(1),
    play: togglePlay,
    zoomIn: () => zoom(2),
    zoomOut: () => zoom(1 / 2),
    zoomAll: () => update({ range: { start: 0, end: trace.frameCount } }),
    theme: () => update({ isDark: !state.isDark }),
    help: () => byId("help").showModal(),
};

const KEYS = {
    arrowleft: "back",
    arrowright: "forward",
    home: "first",
    end: "last",
    p: "previousDecision",
    n: "nextDecision",
    f: "nextFault",
    arrowup: "previousAgent",
    arrowdown: "nextAgent",
    " ": "play",
    "+": "zoomIn",
    "=": "zoomIn",
    "-": "zoomOut",
    0: "zoomAll",
    t: "theme",
    "?": "help",
};

function isForSomethingElse(event) {
    return (
        event.ctrlKey ||
        event.metaKey ||
        event.altKey ||
        byId("help").open ||
        event.target.matches("select, input:not([type=range])")
    );
}

function pressKey(event) {
    const action = ACTIONS[KEYS[event.key.toLowerCase()]];
    if (action && !isForSomethingElse(event)) {
        event.preventDefault();
        action(event);
    }
}

function renderBar() {
    byId("agent").selectedIndex = trace.agents.indexOf(state.agent);
    byId("scrubber").value = state.frame;
    byId("tick").value = trace.numbers[state.frame];
    byId("time").textContent = duration(trace.times[state.frame]) + leapNote(state.frame);
}

// Gives the keys back to the page afterwards.
function onChange(id, act) {
    byId(id).addEventListener("change", ({ target }) => {
        act(target);
        renderBar();
        target.blur();
    });
}

export function startControls() {
    document.title = `${baseName(trace.path)} · Impel`;
    Object.assign(byId("path"), { textContent: baseName(trace.path), title: trace.path });
    fill(
        byId("notes"),
        trace.notes.map(([level, words]) => element(`li.${level}`, {}, words)),
    );
    fill(
        byId("agent"),
        trace.agents.map((agent) => new Option(agent.name)),
    );
    byId("scrubber").max = trace.frameCount - 1;

    byId("scrubber").addEventListener("input", ({ target }) => goTo(target.valueAsNumber));
    onChange("agent", (menu) => goTo(state.frame, trace.agents[menu.selectedIndex]));
    onChange("tick", ({ value }) =>
        goTo(/^\s*\d+\s*$/.test(value) ? frameOfTick(Number(value)) : state.frame),
    );
    for (const button of document.querySelectorAll("[data-action]")) {
        button.addEventListener("click", ACTIONS[button.dataset.action]);
    }
    document.addEventListener("keydown", pressKey);
    watch(["frame", "agent"], renderBar);
}
