// What the page is looking at. Panes watch it, and the URL's fragment keeps it.
import { clamp } from "./search.js";
import { firstSeriesThatVaries } from "./series.js";
import { frameOfTick, trace } from "./trace.js";

const FEWEST_FRAMES = 8;
const SERIES_COLORS = 6;

export const state = {
    frame: 0,
    agent: trace.agents[0] || null,
    plotted: [], // names of series
    range: { start: 0, end: trace.frameCount }, // the frames that the charts span
    place: null, // the {file, line} that was last clicked
    isDark: matchMedia("(prefers-color-scheme: dark)").matches,
};

const watchers = [];

// Calls `render` now, and whenever one of those parts of the state changes.
export function watch(keys, render) {
    watchers.push({ keys, render });
    render();
}

export function update(changes) {
    const changed = Object.keys(changes).filter((key) => state[key] !== changes[key]);
    Object.assign(state, changes);
    watchers
        .filter(({ keys }) => keys.some((key) => changed.includes(key)))
        .forEach((w) => w.render());
}

export function fitRange(start, wantedLength) {
    const length = Math.min(Math.max(wantedLength, FEWEST_FRAMES), trace.frameCount);
    const fitted = clamp(start, 0, trace.frameCount - length);
    return { start: fitted, end: fitted + length };
}

// The point `anchor` stays where it is.
export function zoom(factor, anchor = state.frame + 0.5) {
    const { start, end } = state.range;
    const zoomed = fitRange(0, (end - start) / factor).end;
    update({ range: fitRange(anchor - ((anchor - start) * zoomed) / (end - start), zoomed) });
}

// Keeps the frame in sight. With no frame, stays at this one.
export function goTo(wanted = state.frame, agent = state.agent, place = null) {
    const frame = clamp(Math.floor(wanted), 0, trace.frameCount - 1);
    const { start, end } = state.range;
    const isInSight = frame + 1 > start && frame < end;
    const range = isInSight ? state.range : fitRange(frame - (end - start) / 2, end - start);
    update({ frame, agent, range, place });
}

export function togglePlot(name) {
    const others = state.plotted.filter((each) => each !== name);
    update({ plotted: others.length < state.plotted.length ? others : [...others, name] });
}

// The name of a CSS variable.
export const seriesColor = (name) => `series-${state.plotted.indexOf(name) % SERIES_COLORS}`;

function readFragment() {
    const given = new URLSearchParams(location.hash.slice(1));
    const tick = parseInt(given.get("tick"), 10);
    const agent = trace.agents.find((each) => each.name === given.get("agent")) || state.agent;
    goTo(Number.isNaN(tick) ? state.frame : frameOfTick(tick), agent);
    const plotted = new Set(
        given.has("plot") ? given.getAll("plot") : firstSeriesThatVaries(agent),
    );
    update({ plotted: [...plotted].filter(Boolean) });
}

function writeFragment() {
    const fragment = new URLSearchParams({ tick: trace.numbers[state.frame] });
    if (state.agent) {
        fragment.append("agent", state.agent.name);
    }
    (state.plotted.length ? state.plotted : [""]).forEach((name) => fragment.append("plot", name));
    history.replaceState(null, "", `#${fragment}`);
}

export function keepStateInFragment() {
    readFragment();
    addEventListener("hashchange", readFragment);
    // Browsers refuse to change the URL as often as a scrubber can.
    let timer;
    watch(["frame", "agent", "plotted"], () => {
        clearTimeout(timer);
        timer = setTimeout(writeFragment, 100);
    });
}
