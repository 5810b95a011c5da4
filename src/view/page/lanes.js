// Sorts an agent's goals, acts and messages into the lanes of the timeline.
import { findOrAdd } from "./search.js";
import { decisionsAt, isBehavior, spell } from "./trace.js";

const MOST_ROWS = 6;

// A lane has spans, which last, and marks, which are decisions of one tick.
function newLane(kind, name, depth) {
    return { kind, name, depth, spans: [], marks: [], rowEnds: [], inner: [] };
}

// Steps of one name that run at once get a row each, while there are rows.
function takeRow(lane, node) {
    const free = lane.rowEnds.findIndex((end) => end <= node.from);
    const row = free >= 0 ? free : Math.min(lane.rowEnds.length, MOST_ROWS - 1);
    lane.rowEnds[row] = Math.max(lane.rowEnds[row] || 0, node.to);
    return row;
}

// One for each stretch in which the step keeps its state and its behavior.
function addSpans(lane, node, labelAt) {
    const row = takeRow(lane, node);
    const cuts = new Set([...node.state.frames, ...node.children.map((child) => child.from)]);
    [...cuts]
        .sort((a, b) => a - b)
        .forEach((from, index, all) => {
            const to = index + 1 < all.length ? all[index + 1] : node.to;
            lane.spans.push({
                from,
                to,
                row,
                node,
                state: node.state.at(from),
                label: labelAt(from),
            });
        });
}

function goalAbove(node) {
    let above = node.parent;
    while (above.about.is === "node" && above.about.kind !== "goal") {
        above = above.parent;
    }
    return above.about.kind === "goal" ? above : null;
}

function goalLabel(goal, frame) {
    const behavior = goal.children.find((child) => isBehavior(child) && child.livesAt(frame));
    return behavior ? `${goal.name} · line ${behavior.about.line}` : goal.name;
}

// Each goal is listed under the one that first pursued it.
function goalLanes(agent) {
    const top = newLane("", "", -1);
    const lanes = new Map();
    for (const goal of agent.nodes.filter((node) => node.about.kind === "goal")) {
        const lane = findOrAdd(lanes, goal.name, () => {
            const above = goalAbove(goal);
            const outer = above ? lanes.get(above.name) : top;
            outer.inner.push(newLane("goal", goal.name, outer.depth + 1));
            return outer.inner[outer.inner.length - 1];
        });
        addSpans(lane, goal, (frame) => goalLabel(goal, frame));
    }
    const flatten = (lane) => [lane, ...lane.inner.flatMap(flatten)];
    return top.inner.flatMap(flatten);
}

// A start that has a span labels it, with its arguments, and needs no mark.
function actAndMessageLanes(agent) {
    const acts = new Map();
    const actLane = (name) => findOrAdd(acts, name, () => newLane("act", name, 0));
    const claimed = new Set();
    for (const act of agent.nodes.filter((node) => node.about.kind === "act")) {
        const isItsStart = (d) =>
            d.kind === "start" && d.name === act.name && d.line === act.about.line;
        addSpans(actLane(act.name), act, (frame) => {
            const starts = act.state.at(frame) === "running" ? decisionsAt(agent, frame) : [];
            const start = starts.find((d) => isItsStart(d) && !claimed.has(d));
            claimed.add(start);
            return start ? spell(start.phrase) : act.name;
        });
    }
    const messages = newLane("", "messages", 0);
    for (const decision of [...agent.decisions.values()].flat()) {
        if (!claimed.has(decision)) {
            const isAct = decision.kind === "start" || decision.kind === "abort";
            (isAct ? actLane(decision.name) : messages).marks.push(decision);
        }
    }
    return [...acts.values(), ...(messages.marks.length ? [messages] : [])];
}

const lanesByAgent = new Map();

export function lanesOf(agent) {
    return findOrAdd(lanesByAgent, agent, () => [
        ...goalLanes(agent),
        ...actAndMessageLanes(agent),
    ]);
}

export const rowCount = (lane) => Math.max(lane.rowEnds.length, 1);

export function startsOf(lane) {
    const frames = [
        ...lane.spans.map((span) => span.from),
        ...lane.marks.map((mark) => mark.frame),
    ];
    return frames.sort((a, b) => a - b);
}
