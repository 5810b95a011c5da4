// A WME's fields or a behavior's variables, as rows.
import { element, withVariable } from "./dom.js";
import { seriesName } from "./series.js";
import { seriesColor, state, togglePlot } from "./state.js";

// Characters that would be invisible, or would reorder those around them.
const HIDDEN_CHARACTERS = /[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g;

export function showValue({ type }, value) {
    if (type !== "string" || value === null) {
        return String(value);
    }
    const escape = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
    return JSON.stringify(value).replace(HIDDEN_CHARACTERS, escape);
}

function fieldRow(field, frame) {
    const { name, type, history } = field;
    const value = showValue(field, history.at(frame));
    const hasChanged = history.changesAt(frame);
    const row = element(
        type === "number" ? "button.field" : "div.field",
        {},
        element("span.name", {}, name),
        hasChanged && element("del", {}, showValue(field, history.at(frame - 1))),
        element(`span.value.${type}`, { title: type === "string" ? value : "" }, value),
    );
    row.classList.toggle("changed", hasChanged);
    if (type === "number") {
        const series = seriesName(field);
        Object.assign(row, { onclick: () => togglePlot(series), title: `Plot ${series}` });
        row.classList.toggle("plotted", state.plotted.includes(series));
        withVariable(row, "series", `var(--${seriesColor(series)})`);
    }
    return row;
}

export const fieldRows = (thing, frame) => thing.fields.map((field) => fieldRow(field, frame));
