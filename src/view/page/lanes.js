// Sorts an agent's group, goals, states, acts and messages into the lanes of the timeline.
import { findOrAdd } from "./search.js";
import { decisionsAt, isBehavior, spell } from "./trace.js";

const MOST_ROWS = 6;

// A lane has spans, which last, and marks, which are decisions of one tick.
function newLane(kind, name, depth, color = kind) {
    return { kind, name, depth, color, spans: [], marks: [], rowEnds: [], inner: [] };
}

const flatten = (lane) => [lane, ...lane.inner.flatMap(flatten)];

// Steps of one name that run at once get a row each, while there are rows.
function takeRow(lane, node) {
    const free = lane.rowEnds.findIndex((end) => end <= node.from);
    const row = free >= 0 ? free : Math.min(lane.rowEnds.length, MOST_ROWS - 1);
    lane.rowEnds[row] = Math.max(lane.rowEnds[row] || 0, node.to);
    return row;
}

// One for each stretch in which the step keeps its state, its team and its behavior.
function addSpans(lane, node, labelAt) {
    const row = takeRow(lane, node);
    const behaviorStarts = node.children.filter(isBehavior).map((child) => child.from);
    const cuts = new Set([...node.state.frames, ...node.team.frames, ...behaviorStarts]);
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
                color: node.team.at(from) && "team",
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
    const detail = goal.team.at(frame) || (behavior && `line ${behavior.about.line}`);
    return detail ? `${goal.name} · ${detail}` : goal.name;
}

const nodesOf = (agent, kind) => agent.nodes.filter((node) => node.about.kind === kind);

function groupLanes(agent) {
    const lane = newLane("", "group", 0, "group");
    nodesOf(agent, "group").forEach((node) => addSpans(lane, node, () => node.name));
    return lane.spans.length > 0 ? [lane] : [];
}

// A chart has a lane that shows which of its top states is active, and so has each state with
// states in it. Regions are always active together, so only those that are empty need showing.
function stateLanes(agent) {
    const top = newLane("", "", -1);
    const lanes = new Map();
    const laneUnder = (parent) => {
        const isState = parent.about.kind === "state";
        const outer = isState ? laneUnder(parent.parent) : top;
        const lane = findOrAdd(
            findOrAdd(lanes, outer, () => new Map()),
            parent.name,
            () => newLane(isState ? "state" : "chart", parent.name, outer.depth + 1, "in-state"),
        );
        if (!outer.inner.includes(lane)) {
            outer.inner.push(lane);
        }
        return lane;
    };
    for (const node of nodesOf(agent, "state")) {
        const hasLane = node.children.some((child) => child.about.kind === "state");
        if (!node.parent.about.parallel || !hasLane) {
            addSpans(laneUnder(node.parent), node, () => node.name);
        }
    }
    return top.inner.flatMap(flatten).filter((lane) => lane.spans.length > 0);
}

// Each goal is listed under the one that first pursued it.
function goalLanes(agent) {
    const top = newLane("", "", -1);
    const lanes = new Map();
    for (const goal of nodesOf(agent, "goal")) {
        const lane = findOrAdd(lanes, goal.name, () => {
            const above = goalAbove(goal);
            const outer = above ? lanes.get(above.name) : top;
            outer.inner.push(newLane("goal", goal.name, outer.depth + 1));
            return outer.inner[outer.inner.length - 1];
        });
        addSpans(lane, goal, (frame) => goalLabel(goal, frame));
    }
    return top.inner.flatMap(flatten);
}

// A start that has a span labels it, with its arguments, and needs no mark.
function actAndMessageLanes(agent) {
    const acts = new Map();
    const actLane = (name) => findOrAdd(acts, name, () => newLane("act", name, 0));
    const claimed = new Set();
    for (const act of nodesOf(agent, "act")) {
        const isItsStart = (d) =>
            d.kind === "start" && d.name === act.name && d.line === act.about.line;
        addSpans(actLane(act.name), act, (frame) => {
            const starts = act.state.at(frame) === "running" ? decisionsAt(agent, frame) : [];
            const start = starts.find((d) => isItsStart(d) && !claimed.has(d));
            claimed.add(start);
            return start ? spell(start.phrase) : act.name;
        });
    }
    const others = ["transitions", "ignored events", "messages"].map((name) =>
        newLane("", name, 0),
    );
    const [transitions, ignored, messages] = others;
    const laneFor = ({ kind }) =>
        ({ state: transitions, transition: transitions, ignored })[kind] || messages;
    for (const decision of [...agent.decisions.values()].flat()) {
        if (!claimed.has(decision)) {
            const isAct = decision.kind === "start" || decision.kind === "abort";
            (isAct ? actLane(decision.name) : laneFor(decision)).marks.push(decision);
        }
    }
    return [...acts.values(), ...others.filter((lane) => lane.marks.length > 0)];
}

const lanesByAgent = new Map();

export function lanesOf(agent) {
    return findOrAdd(lanesByAgent, agent, () => [
        ...groupLanes(agent),
        ...goalLanes(agent),
        ...stateLanes(agent),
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
