// The agent's tree at the end of the tick, with the steps that ended in it struck out.
import { atMost, byId, duration, element, emptyNotice, fill, withVariable } from "./dom.js";
import { fieldRows } from "./fields.js";
import { state, update, watch } from "./state.js";
import { isBehavior, trace } from "./trace.js";

const MOST_NODES = 1000;
const DEEPEST_LEVEL = 16;

// A step that restarts is a new node in the place of the old one, which is then not worth showing.
// Nor are those from before a leap, which did not end: a reload that moves a line renews them all.
function childrenToShow(parent, frame) {
    const children = parent.childrenAround(frame, "node");
    const identity = (node) => `${node.about.kind} ${node.about.line} ${node.name}`;
    const arrivals = new Set(children.filter((node) => node.from === frame).map(identity));
    const hasEnded = (node) => !trace.leaps.has(frame) && !arrivals.has(identity(node));
    return children
        .filter((node) => node.livesAt(frame) || hasEnded(node))
        .sort((a, b) => a.place.at(frame) - b.place.at(frame));
}

// Depth first, and without recursion, as a tree can be thousands deep.
export function nodesAt(agent, frame) {
    const found = [];
    const pending = agent ? [{ node: agent, depth: -1 }] : [];
    while (pending.length > 0) {
        const { node, depth } = pending.pop();
        found.push({ node, depth });
        childrenToShow(node, frame)
            .reverse()
            .forEach((child) => pending.push({ node: child, depth: depth + 1 }));
    }
    return found.slice(1);
}

function nodeDetails(node, frame) {
    const { kind, priority, specificity, persistent, parallel, commander } = node.about;
    if (isBehavior(node)) {
        return specificity ? `specificity ${specificity}` : "";
    }
    if (kind === "state" || kind === "group") {
        return (parallel && "parallel") || (commander && `under ${commander}`) || "";
    }
    const inherited = node.parent.about.priority;
    const team = node.team.at(frame);
    return [
        team && `team ${team}`,
        priority !== inherited && `priority ${priority}`,
        persistent && "persistent",
    ]
        .filter(Boolean)
        .join(", ");
}

function nodeStanding(node, standing, frame) {
    const deadline = node.deadline.at(frame);
    if (isBehavior(node) || node.about.kind === "group") {
        return "";
    }
    const word = node.about.kind === "state" && standing === "running" ? "active" : standing;
    const isTimed = deadline !== null && node.livesAt(frame);
    return isTimed ? `${word} · ${duration(deadline - trace.times[frame])} left` : word;
}

function nodeRows({ node, depth }) {
    const { frame } = state;
    const { kind, name, file, line } = node.about;
    const standing = node.livesAt(frame) ? node.state.at(frame) : "ended";
    const details = nodeDetails(node, frame);
    const title = [`${kind} ${name}`, details, line && `${file}:${line}`]
        .filter(Boolean)
        .join("\n");
    const row = element(
        `button.node.${standing}`,
        { onclick: () => update({ place: { file, line } }), title },
        (depth > 0 || kind === "group") && element("span.keyword", {}, kind),
        name && element("span.name", {}, name),
        element("span.details", {}, details),
        element("span.state", {}, nodeStanding(node, standing, frame)),
    );
    row.classList.toggle("changed", node.arrivesAt(frame) || node.state.changesAt(frame));
    const variables = node.livesAt(frame) ? fieldRows(node, frame) : [];
    const rows = [row, ...(variables.length > 0 ? [element("div.variables", {}, variables)] : [])];
    return rows.map((each) => withVariable(each, "depth", Math.min(depth, DEEPEST_LEVEL)));
}

export function describeAbsence(agent, frame) {
    if (!agent) {
        return "No agent lives in these ticks.";
    }
    if (frame < agent.from) {
        return `${agent.name} is spawned in tick ${trace.numbers[agent.from]}.`;
    }
    return frame >= agent.to
        ? `${agent.name} was destroyed in tick ${trace.numbers[agent.to - 1]}.`
        : "";
}

export function startTree() {
    watch(["frame", "agent", "plotted"], () => {
        const absence = describeAbsence(state.agent, state.frame);
        const rows = () => atMost(MOST_NODES, nodesAt(state.agent, state.frame), nodeRows, "nodes");
        fill(byId("tree"), absence ? emptyNotice(absence) : rows());
    });
}
