// Reads the records that records.h describes. A frame is a tick's index in the page.
import { byId } from "./dom.js";
import { findOrAdd, indexAtOrBefore } from "./search.js";

// A value over time.
class History {
    constructor(frame, value) {
        this.frames = [frame];
        this.values = [value];
    }

    set(frame, value) {
        this.frames.push(frame);
        this.values.push(value);
    }

    at(frame) {
        return this.values[indexAtOrBefore(this.frames, frame)];
    }

    // Its first value is not a change.
    changesAt(frame) {
        const index = indexAtOrBefore(this.frames, frame);
        return index > 0 && this.frames[index] === frame;
    }
}

// The cells that come before a thing's fields.
const LEADING_CELLS = {
    agent: [],
    memory: [],
    wme: ["serial"],
    node: ["place", "state", "deadline", "team"],
};

// It is there from the frame `from` up to, but not in, the frame `to`.
class Thing {
    constructor(about, parent, from, cells) {
        Object.assign(this, { about, parent, from, to: Infinity, cells, children: [] });
        this.owner = parent ? parent.owner : this;
        LEADING_CELLS[about.is].forEach((name, index) => (this[name] = cells[index]));
    }

    get name() {
        return this.about.name;
    }

    get fields() {
        const first = LEADING_CELLS[this.about.is].length;
        return this.about.fields.map(([name, type], index) => {
            return { thing: this, name, type, history: this.cells[first + index] };
        });
    }

    livesAt(frame) {
        return this.from <= frame && frame < this.to;
    }

    // What is there in the page's first frame may have come long before.
    arrivesAt(frame) {
        return this.from === frame && (frame > 0 || trace.numbers[0] === 0);
    }

    // With those that have just gone.
    childrenAround(frame, is) {
        return this.children.filter((c) => c.about.is === is && c.from <= frame && frame <= c.to);
    }
}

// Reads one record with each of the methods that `read` names.
class Reader {
    constructor() {
        this.trace = {
            numbers: [],
            times: [],
            played: [], // like the times, but without their leaps
            leaps: new Map(),
            agents: [],
            memories: [],
        };
        this.atoms = [null];
        this.things = [null];
        this.frame = -1;
    }

    read([kind, ...items]) {
        const methods = {
            "=": this.atom,
            t: this.tick,
            "+": this.arrival,
            "~": this.change,
            "-": this.departure,
            s: this.sources,
            r: this.reload,
            d: this.decision,
            w: this.explanation,
            end: this.end,
        };
        methods[kind].call(this, items);
    }

    cell(written) {
        return Array.isArray(written) ? this.atoms[written[0]] : written;
    }

    lookUp(atoms) {
        return atoms.map((atom) => this.atoms[atom]);
    }

    // Spelt out only when it is shown.
    phrase([atom, digits]) {
        return { pattern: this.atoms[atom], digits };
    }

    noteActivity(agent) {
        if (agent.busyFrames[agent.busyFrames.length - 1] !== this.frame) {
            agent.busyFrames.push(this.frame);
        }
    }

    atom([value]) {
        this.atoms.push(value);
    }

    tick([ticks, microseconds, leap]) {
        const { numbers, times, played, leaps } = this.trace;
        const keepsTime = !leap || leap === "reloaded";
        played.push((played[this.frame] || 0) + (keepsTime ? microseconds : 0));
        numbers.push((numbers[this.frame] || 0) + ticks);
        times.push((times[this.frame] || 0) + microseconds);
        this.frame++;
        if (leap) {
            leaps.set(this.frame, leap);
        }
    }

    addAgent(agent) {
        this.trace.agents.push(
            Object.assign(agent, {
                sources: new History(-1, this.lookUp(agent.about.sources)),
                nodes: [],
                decisions: new Map(),
                busyFrames: [],
                explanations: new History(-1, []),
            }),
        );
    }

    arrival([parent, atom, ...cells]) {
        const histories = cells.map((cell) => new History(this.frame, this.cell(cell)));
        const thing = new Thing(this.atoms[atom], this.things[parent], this.frame, histories);
        this.things.push(thing);
        if (thing.parent) {
            thing.parent.children.push(thing);
        }
        if (thing.about.is === "agent") {
            this.addAgent(thing);
        } else if (thing.about.is === "memory") {
            this.trace.memories.push(thing);
        } else if (thing.about.is === "node") {
            thing.owner.nodes.push(thing);
            this.noteActivity(thing.owner);
        }
    }

    change([number, ...changes]) {
        const thing = this.things[number];
        for (let i = 0; i < changes.length; i += 2) {
            const history = thing.cells[changes[i]];
            history.set(this.frame, this.cell(changes[i + 1]));
            if (history === thing.state) {
                this.noteActivity(thing.owner);
            }
        }
    }

    departure([number]) {
        const thing = this.things[number];
        thing.to = this.frame;
        if (thing.about.is === "node") {
            this.noteActivity(thing.owner);
        }
    }

    sources([number, ...atoms]) {
        const { sources } = this.things[number];
        sources.at(this.frame).push(...this.lookUp(atoms));
    }

    reload([number, ...atoms]) {
        this.things[number].sources.set(this.frame, this.lookUp(atoms));
    }

    decision([number, atom, phrase]) {
        const agent = this.things[number];
        const decision = { ...this.atoms[atom], frame: this.frame, phrase: this.phrase(phrase) };
        findOrAdd(agent.decisions, this.frame, () => []).push(decision);
        this.noteActivity(agent);
    }

    explanation([number, ...lines]) {
        const { explanations } = this.things[number];
        const before = explanations.at(this.frame);
        explanations.set(
            this.frame,
            lines.map((line, i) => (line ? this.phrase(line) : before[i])),
        );
    }

    end([summary]) {
        Object.assign(this.trace, summary, { frameCount: this.frame + 1 });
        for (const thing of this.things.slice(1)) {
            thing.to = Math.min(thing.to, this.trace.frameCount);
        }
    }
}

function readTrace(records) {
    const reader = new Reader();
    records
        .trim()
        .split("\n")
        .forEach((line) => reader.read(JSON.parse(line)));
    return reader.trace;
}

export const trace = readTrace(byId("records").textContent);

export function spell({ pattern, digits = "" }) {
    const runs = digits.split(" ").values();
    return pattern.replace(/:?\d+/g, (found) => (found[0] === ":" ? found : runs.next().value));
}

export const leapNote = (frame) => (trace.leaps.has(frame) ? ` · ${trace.leaps.get(frame)}` : "");

export const decisionsAt = (agent, frame) => agent.decisions.get(frame) || [];

// A tick that was merged into a later one is shown as that one.
export function frameOfTick(number) {
    return Math.min(indexAtOrBefore(trace.numbers, number - 1) + 1, trace.frameCount - 1);
}

export const isBehavior = (node) =>
    ["sequential", "parallel", "collection", "fsm"].includes(node.about.kind);
