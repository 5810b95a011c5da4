// The agent's source, with the lines of its tree and of this tick's decisions marked.
import { baseName, byId, classify, element, fill, styled } from "./dom.js";
import { findOrAdd } from "./search.js";
import { state, update, watch } from "./state.js";
import { decisionsAt, isBehavior } from "./trace.js";
import { nodesAt } from "./tree.js";

const KEYWORDS = `
    ability act after atomic behaving_entity behavior boolean case collection conflict const
    context_condition cooldown cost deep disabled do double during effect_only else event extends
    fail_step false final float for fsm function history if ignore_failure include initial
    initial_tree int joint long mental_act new null on on_entry on_exit parallel patch persistent
    post post_to precondition priority priority_modifier property register return sequential
    spawngoal specificity state struct subgoal succeed_step success_condition success_test switch
    takes team_effect_only team_needed_for_success teammembers timeout true void wait when
    when_fails when_succeeds while with wme`.match(/\w+/g);

const TOKENS = {
    comment: /<!--[^]*?-->|\/\/[^\n]*|\/\*[^]*?\*\//,
    string: /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'/,
    number: /\b\d[\w.]*/,
    keyword: new RegExp(`\\b(?:${KEYWORDS.join("|")})\\b`),
};

// One element for each line, as the compiler counts them.
function listing(text) {
    const clean = text
        .replace(/^\ufeff/, "")
        .replace(/\r\n?/g, "\n")
        .replace(/\n$/, "");
    const lines = [[]];
    for (const token of classify(clean, TOKENS)) {
        token.words.split("\n").forEach((words, index) => {
            if (index > 0) {
                lines.push([]);
            }
            lines[lines.length - 1].push(styled({ ...token, words }));
        });
    }
    return element(
        "div",
        {},
        lines.map((parts, index) => {
            const line = element("div.line", {}, parts);
            line.dataset.number = index + 1;
            return line;
        }),
    );
}

// In rising order of interest.
function linesToMark() {
    const { agent, frame, place } = state;
    const living = nodesAt(agent, frame)
        .map(({ node }) => node)
        .filter((node) => node.livesAt(frame));
    const steps = living.filter((node) => !isBehavior(node)).reverse();
    const active = [
        ...living.filter(isBehavior),
        ...steps.filter((node) => node.children.length > 0),
        ...steps.filter((node) => node.children.length === 0),
    ];
    return [
        ...active.map((node) => ({ ...node.about, looks: ["active", node.state.at(frame)] })),
        ...decisionsAt(agent, frame).map((decision) => ({ ...decision, looks: ["decided"] })),
        { ...place, looks: ["pointed"] },
    ].filter(({ file }) => file);
}

class SourcePane {
    constructor() {
        this.pane = byId("source");
        this.listings = new Map();
        this.marked = [];
    }

    // Follows the marks to another file only when this one has none, or when asked to.
    chooseFile(marks) {
        const sources = state.agent.sources.at(state.frame);
        const paths = state.place ? [state.place.file] : [];
        const isMarked = this.file && marks.some(({ file }) => file === this.file[0]);
        paths.push(isMarked && this.file[0], marks.length > 0 && marks[marks.length - 1].file);
        return (
            paths.map((path) => sources.find(([known]) => known === path)).find(Boolean) ||
            sources[0]
        );
    }

    open(file) {
        fill(
            byId("files"),
            state.agent.sources.at(state.frame).map((each) => {
                const [path] = each;
                const onclick = () => update({ place: { file: path, line: 0 } });
                return element(
                    "button",
                    { onclick, title: path, ariaCurrent: each === file },
                    baseName(path),
                );
            }),
        );
        if (file !== this.file) {
            this.file = file;
            fill(
                this.pane,
                findOrAdd(this.listings, file, () => listing(file[1])),
            );
        }
    }

    mark(marks) {
        const lines = this.pane.firstChild.children;
        this.marked.forEach((line) => (line.className = "line"));
        this.marked = [];
        for (const { file, line, looks } of marks) {
            if (file === this.file[0] && lines[line - 1]) {
                lines[line - 1].classList.add(...looks);
                this.marked.push(lines[line - 1]);
            }
        }
    }

    reveal(line) {
        const top = line.offsetTop - this.pane.scrollTop;
        if (top < 0 || top + line.offsetHeight > this.pane.clientHeight) {
            this.pane.scrollTop = line.offsetTop - this.pane.clientHeight / 2;
        }
    }

    render() {
        const marks = linesToMark();
        this.open(this.chooseFile(marks));
        this.mark(marks);
        this.marked.slice(-1).forEach((line) => this.reveal(line));
    }
}

export function startSource() {
    const pane = new SourcePane();
    if (state.agent) {
        watch(["frame", "agent", "place"], () => pane.render());
    }
}
