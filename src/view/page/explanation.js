// The tick's decisions and the reasons for them, with each `file:line` a link into the source.
import {
    atMost,
    baseName,
    byId,
    classify,
    styled,
    element,
    emptyNotice,
    fill,
    replaceMatches,
    withVariable,
} from "./dom.js";
import { state, update, watch } from "./state.js";
import { decisionsAt, spell } from "./trace.js";
import { describeAbsence } from "./tree.js";

const MOST_DECISIONS = 200;
const VERDICTS = {
    string: /"(?:[^"\\]|\\.)*"/,
    good: /\b(?:holds|picked|succeeded|took|joined)\b/,
    bad: /\b(?:fails|failed|faults|faulted|refuses|refused)\b/,
    held: /\b(?:suspended|aborted|ignores)\b/,
};

function placeLink(file, line) {
    const onclick = (event) => {
        event.preventDefault();
        update({ place: { file, line } });
    };
    const title = `${file}:${line}`;
    return element("a.place", { href: "#", onclick, title }, `${baseName(file)}:${line}`);
}

// A path may hold any character, so places are found by the paths that there are.
function withLinks(words, renderPlain) {
    const sources = state.agent.sources.at(state.frame);
    const paths = sources.map(([path]) => path.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
    const places = new RegExp(`(${paths.join("|")}):(\\d+)`, "g");
    return replaceMatches(words, places, ([, file, line]) => placeLink(file, Number(line))).map(
        (piece) => (typeof piece === "string" ? renderPlain(piece) : piece),
    );
}

function withVerdicts(text) {
    return classify(text, VERDICTS).map(styled);
}

function explanationLine(phrase) {
    const line = spell(phrase);
    const words = line.replace(/^ +/, "");
    if (words === line) {
        return words && element("h3", {}, withLinks(words, String));
    }
    const paragraph = element("p", {}, withLinks(words, withVerdicts));
    return withVariable(paragraph, "depth", Math.max(line.length - words.length - 2, 0));
}

function decisionRow({ kind, phrase, file, line }) {
    const namesItsPlace = kind === "fault" || kind === "notice";
    return element(
        `div.decision.${kind}`,
        {},
        element("span.kind", {}, kind),
        element("span.words", {}, namesItsPlace ? withLinks(spell(phrase), String) : spell(phrase)),
        file && !namesItsPlace && placeLink(file, line),
    );
}

export function startExplanation() {
    watch(["frame", "agent"], () => {
        const { agent, frame } = state;
        const absence = describeAbsence(agent, frame);
        byId("why-subject").textContent = agent ? agent.name : "";
        fill(
            byId("decisions"),
            !absence && atMost(MOST_DECISIONS, decisionsAt(agent, frame), decisionRow, "decisions"),
        );
        fill(
            byId("why"),
            absence ? emptyNotice(absence) : agent.explanations.at(frame).map(explanationLine),
        );
    });
}
