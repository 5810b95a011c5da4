// The ruler, and under it each agent's lanes: their names as elements, and their spans on a canvas.
import { Chart, describeFrame } from "./chart.js";
import { baseName, byId, duration, element, emptyNotice, fill } from "./dom.js";
import { lanesOf, rowCount, startsOf } from "./lanes.js";
import { clamp, neighbor } from "./search.js";
import { goTo, state, update, watch } from "./state.js";
import { spell, trace } from "./trace.js";

const ROW = 20; // as --lane
const DASH = 4; // in pixels
const REACH = 4; // how near, in pixels, a pointer must come to a mark
const MOST_AGENTS_UNFOLDED = 4;
const NARROWEST_LABEL = 40; // in pixels
const LONGEST_LABEL = 300; // in characters
const DEEPEST_INDENT = 5;
const MARK_COLORS = {
    start: "act",
    goal: "goal",
    print: "quiet",
    log: "quiet",
    state: "in-state",
    transition: "quiet",
    ignored: "suspended",
    notice: "suspended",
    fault: "fault",
};

class Ruler extends Chart {
    draw() {
        this.graduations().forEach(([, x]) => this.box("rule", x, 6, 1, this.height));
    }

    // With the numbers, since one that the cursor half hid would read as another.
    drawCursor() {
        const words = String(trace.numbers[state.frame]);
        const width = this.pen.measureText(words).width + 10;
        const cursor = Math.round(this.xOf(state.frame));
        const x = cursor + width > this.width && cursor < this.width ? cursor + 1 - width : cursor;
        for (const [number, left] of this.graduations()) {
            const right = left + 4 + this.pen.measureText(number).width;
            if (right < this.width && (right < x || left > x + width)) {
                this.label("quiet", number, left + 4, 12);
            }
        }
        this.box("ink", x, 3, width, this.height);
        this.label("pane", words, x + 5, 12);
    }

    drag(point) {
        goTo(clamp(point.frame, state.range.start, Math.ceil(state.range.end) - 1));
    }
}

// These are drawn over all else.
const isUrgent = (mark) => mark.kind === "abort" || mark.kind === "fault";

function spanColor(lane, span) {
    if (span.state === "running") {
        return span.color || lane.color;
    }
    return span.state === "suspended" ? "suspended" : "idle";
}

function describeSpan({ node, label, from, to, state: standing }) {
    const last = Math.min(to, trace.frameCount - 1);
    const time = duration(trace.played[last] - trace.played[from]);
    const place = node.about.line ? ` (${baseName(node.about.file)}:${node.about.line})` : "";
    return (
        `${node.about.kind} ${label}${place}\n` +
        `${standing} from tick ${trace.numbers[from]} to ${trace.numbers[to - 1]}, for ${time}`
    );
}

const describeMark = (mark) =>
    `${mark.kind} ${spell(mark.phrase).slice(0, LONGEST_LABEL)}\n${describeFrame(mark.frame)}`;

class Timeline extends Chart {
    constructor() {
        super("timeline");
        this.names = byId("lanes");
        this.unfolded = new Map(); // the user's choices, by agent
        this.names.addEventListener("scroll", () => this.render());
        watch(["agent"], () => {
            this.layOut();
            this.scrollToAgent();
        });
    }

    isUnfolded(agent) {
        const byDefault = agent === state.agent || trace.agents.length <= MOST_AGENTS_UNFOLDED;
        return this.unfolded.has(agent) ? this.unfolded.get(agent) : byDefault;
    }

    // A band is an agent's heading or one of its lanes.
    layOut() {
        let top = 0;
        const band = (agent, lane) => {
            const height = lane ? rowCount(lane) * ROW : ROW;
            top += height;
            return { agent, lane, height, top: top - height };
        };
        this.bands = trace.agents.flatMap((agent) => [
            band(agent, null),
            ...(this.isUnfolded(agent) ? lanesOf(agent).map((lane) => band(agent, lane)) : []),
        ]);
        const names = this.bands.map((each) =>
            each.lane ? this.laneName(each) : this.agentName(each),
        );
        fill(this.names, names.length ? names : emptyNotice("No agents"));
    }

    scrollToAgent() {
        const bands = this.bands.filter((band) => band.agent === state.agent);
        if (bands.length > 0) {
            const { top, height } = bands[bands.length - 1];
            const lowest = Math.max(this.names.scrollTop, top + height - this.names.clientHeight);
            this.names.scrollTop = Math.min(lowest, bands[0].top);
        }
    }

    agentName({ agent }) {
        const fold = () => {
            this.unfolded.set(agent, !this.isUnfolded(agent));
            this.layOut();
            this.render();
        };
        return element(
            `div.agent${agent === state.agent ? ".selected" : ""}`,
            {},
            element("button.fold", {
                onclick: fold,
                ariaLabel: "Lanes",
                ariaExpanded: this.isUnfolded(agent),
            }),
            element("button.name", { onclick: () => update({ agent, place: null }) }, agent.name),
        );
    }

    laneName({ agent, lane, height }) {
        const onclick = (event) =>
            goTo(neighbor(startsOf(lane), state.frame, event.shiftKey ? -1 : 1), agent);
        const name = element(
            "div.lane",
            {},
            element("button.name", { onclick, title: `${lane.name}: go to the next` }, lane.name),
            element("span.quiet", {}, lane.kind),
        );
        name.style.height = `${height}px`;
        name.style.paddingLeft = `${22 + Math.min(lane.depth, DEEPEST_INDENT) * 9}px`;
        return name;
    }

    // Skips what is out of sight, and what would only repaint the pixels of the one before.
    drawStrokes(items, extentOf, paint) {
        let last = "";
        for (const item of items) {
            const [from, to, look] = extentOf(item);
            const left = Math.max(Math.round(this.xOf(from)), -1);
            const right = Math.min(Math.round(this.xOf(to)), this.width + 1);
            if (right >= 0 && left <= this.width && last !== `${left} ${right} ${look}`) {
                last = `${left} ${right} ${look}`;
                paint(
                    item,
                    left,
                    Math.max(right - left - (this.scale >= 4 || right - left > 8), 1),
                );
            }
        }
    }

    drawHeading({ agent }, top) {
        this.box(agent === state.agent ? "selected" : "page", 0, top, this.width, ROW);
        this.drawStrokes(
            [agent],
            () => [agent.from, agent.to],
            (_, x, width) => {
                this.box("idle", x, top + ROW / 2, width, 1);
            },
        );
        this.drawStrokes(
            agent.busyFrames,
            (frame) => [frame, frame + 1],
            (_, x, width) => {
                this.box("quiet", x, top + ROW / 2 - 2, width, 5);
            },
        );
    }

    shorten(words, room) {
        const line = words.slice(0, LONGEST_LABEL);
        const { width } = this.pen.measureText(line);
        const start = line.slice(0, (line.length * (room - 12)) / width);
        return width <= room ? line : `${start.replace(/[ ·]+$/, "")}…`;
    }

    drawSpan(color, words, x, top, width) {
        this.box(color, x, top + 2, width, ROW - 4);
        if (width > NARROWEST_LABEL) {
            const ink = color === "idle" ? "ink" : "on-span";
            this.label(ink, this.shorten(words, width - 8), x + 4, top + ROW / 2 + 0.5);
        }
    }

    drawMarks(marks, top) {
        const extentOf = (mark) => [mark.frame, mark.frame + 1, mark.kind];
        this.drawStrokes(marks, extentOf, ({ kind, phrase }, x, width) => {
            if (kind === "abort") {
                this.box("fault", x - 1, top, 2, ROW);
            } else {
                this.drawSpan(MARK_COLORS[kind], spell(phrase), x, top, Math.max(width, 2));
            }
        });
    }

    drawLane({ lane }, top) {
        this.drawMarks(
            lane.marks.filter((mark) => !isUrgent(mark)),
            top,
        );
        const extentOf = (span) => [span.from, span.to, span.state + span.row];
        this.drawStrokes(lane.spans, extentOf, (span, x, width) => {
            this.drawSpan(spanColor(lane, span), span.label, x, top + span.row * ROW, width);
        });
        this.drawMarks(lane.marks.filter(isUrgent), top);
    }

    draw() {
        this.drawGrid();
        for (const band of this.bands) {
            const top = band.top - this.names.scrollTop;
            if (top < this.height && top + band.height > 0) {
                (band.lane ? this.drawLane : this.drawHeading).call(this, band, top);
            }
        }
        this.drawLeaps();
    }

    // A dashed line before each tick that follows a restore, a rollback or a reload.
    drawLeaps() {
        this.drawStrokes(
            trace.leaps.keys(),
            (frame) => [frame, frame],
            (_, x) => {
                for (let y = 0; y < this.height; y += 2 * DASH) {
                    this.box("ink", x - 1, y, 1, DASH);
                }
            },
        );
    }

    // The agent, and the mark or else the span, under a point.
    find(point) {
        const y = point.y + this.names.scrollTop;
        const band = this.bands.find(({ top, height }) => top <= y && y < top + height);
        if (!band || !band.lane) {
            return { agent: band ? band.agent : state.agent };
        }
        const row = Math.floor((y - band.top) / ROW);
        const distance = (mark) => Math.abs(mark.frame + 0.5 - point.exact);
        const [mark] = band.lane.marks
            .filter((each) => distance(each) <= Math.max(0.5, REACH / this.scale))
            .sort((a, b) => distance(a) - distance(b));
        const span = band.lane.spans.find(
            (s) => s.row === row && s.from <= point.frame && point.frame < s.to,
        );
        const isCovered = mark && span && !isUrgent(mark);
        return { agent: band.agent, mark: isCovered ? null : mark, span };
    }

    describe(point) {
        const { mark, span } = this.find(point);
        if (mark) {
            return describeMark(mark);
        }
        return span ? describeSpan(span) : describeFrame(point.frame);
    }

    click(point) {
        const { agent, mark, span } = this.find(point);
        const place = mark || (span && span.node.about);
        goTo(
            mark ? mark.frame : point.frame,
            agent,
            place ? { file: place.file, line: place.line } : null,
        );
    }
}

export function startTimeline() {
    const ticks = `ticks ${trace.numbers[0]} to ${trace.numbers[trace.frameCount - 1]}`;
    const count = trace.agents.length;
    const total = count + trace.agentsLeftOut;
    const part = count < total ? `${count} of ` : "";
    const agents = `${part}${total} ${total === 1 ? "agent" : "agents"}`;
    byId("extent").textContent = `${ticks} · ${agents}`;
    new Ruler("ruler").start([]);
    new Timeline().start(["agent"]);
}
