// The agent's own memory and the shared ones, with the WMEs that left in this tick struck out.
import { atMost, byId, element, emptyNotice, fill } from "./dom.js";
import { fieldRows, showValue } from "./fields.js";
import { state, watch } from "./state.js";
import { trace } from "./trace.js";

const MOST_WMES = 200;
const MOST_MEMORIES = 50;

const wmeTitle = (wme) => `${wme.name}#${wme.serial.values[0]}`;

function wmeRows(wme) {
    const isRemoved = !wme.livesAt(state.frame);
    const news = isRemoved ? "removed" : wme.arrivesAt(state.frame) && "added";
    return element(
        isRemoved ? "div.wme.removed" : "div.wme",
        {},
        element(
            news ? "h4.changed" : "h4",
            {},
            element("span.name", {}, wmeTitle(wme)),
            element("span.quiet", {}, news),
        ),
        fieldRows(wme, state.frame),
    );
}

function mentions(wme, sought) {
    const fields = wme.fields.map(
        (field) => `${field.name} ${showValue(field, field.history.at(state.frame))}`,
    );
    return [wme.owner.name, wmeTitle(wme), ...fields].some((words) =>
        words.toLowerCase().includes(sought),
    );
}

function memoryRows({ owner, wmes }) {
    const title = owner === state.agent ? `${owner.name}'s own` : `${owner.name}, shared`;
    return [
        element("h3", {}, title),
        wmes.length
            ? atMost(MOST_WMES, wmes, wmeRows, "WMEs; the filter finds them")
            : emptyNotice("Empty"),
    ];
}

function renderMemory() {
    const sought = byId("memory-filter").value.trim().toLowerCase();
    const memories = [state.agent, ...trace.memories]
        .filter((owner) => owner && owner.livesAt(state.frame))
        .map((owner) => {
            const wmes = owner.childrenAround(state.frame, "wme");
            return { owner, wmes: wmes.filter((wme) => !sought || mentions(wme, sought)) };
        })
        .filter(({ wmes }) => !sought || wmes.length > 0);
    const rows = atMost(MOST_MEMORIES, memories, memoryRows, "memories; the filter finds them");
    fill(byId("memory"), rows, sought && memories.length === 0 && emptyNotice("No WME matches."));
}

export function startMemory() {
    byId("memory-filter").addEventListener("input", renderMemory);
    watch(["frame", "agent", "plotted"], renderMemory);
}
