// Numeric fields and variables over time, on one scale that fits what is in sight.
import { Chart, describeFrame, roundStep } from "./chart.js";
import { byId, element, fill, withVariable } from "./dom.js";
import { indexAtOrBefore } from "./search.js";
import { fieldsOfSeries, seriesNames } from "./series.js";
import { seriesColor, state, togglePlot, watch } from "./state.js";

const PADDING_ABOVE = 16;
const PADDING_BELOW = 6;

// The stretches between two frames over which a field keeps one finite value.
function levelsOf({ thing, history }, start, end) {
    const levels = [];
    const first = Math.max(indexAtOrBefore(history.frames, start), 0);
    for (let i = first; thing.to > start && history.frames[i] < end; i++) {
        const to = i + 1 < history.frames.length ? history.frames[i + 1] : thing.to;
        levels.push({ from: history.frames[i], to, value: Number(history.values[i]) });
    }
    return levels.filter((level) => Number.isFinite(level.value));
}

function valueOfSeries(name, frame) {
    const living = fieldsOfSeries(state.agent, name).filter((field) => field.thing.livesAt(frame));
    return (
        living
            .map((field) => field.history.at(frame))
            .slice(0, 3)
            .join(", ") || "–"
    );
}

class Plot extends Chart {
    // In halves, so that the widest range of doubles does not overflow.
    fitScale(levels) {
        const least = levels.reduce((most, level) => Math.min(most, level.value), Infinity);
        const greatest = levels.reduce((most, level) => Math.max(most, level.value), -Infinity);
        const room = least === greatest ? Math.max(Math.abs(least) / 1e3, 1) : 0;
        this.low = least / 2 - room / 2;
        this.high = greatest / 2 + room / 2;
    }

    yOf(value) {
        const fraction = (value / 2 - this.low) / (this.high - this.low);
        const bottom = this.height - PADDING_BELOW;
        return Math.round(bottom - fraction * (bottom - PADDING_ABOVE));
    }

    gridValues() {
        const count = Math.max(Math.floor(this.height / 24), 2);
        const step = roundStep(((this.high - this.low) / count) * 2);
        const first = Math.ceil((this.low / step) * 2);
        const values = Array.from({ length: count + 1 }, (_, i) => (first + i) * step);
        return values.filter((value) => value / 2 <= this.high);
    }

    drawSeries(name, levels) {
        this.pen.beginPath();
        levels.forEach(({ from, to, value }, index) => {
            const y = this.yOf(value) + 0.5;
            const follows = index > 0 && levels[index - 1].to === from;
            this.pen[follows ? "lineTo" : "moveTo"](Math.max(this.xOf(from), -2), y);
            this.pen.lineTo(Math.min(this.xOf(to), this.width + 2), y);
        });
        Object.assign(this.pen, {
            strokeStyle: this.color(seriesColor(name)),
            lineWidth: 1.5,
            lineJoin: "round",
            lineCap: "round",
        });
        this.pen.stroke();
    }

    // With an outline, to stay legible over a line.
    drawAxisLabel(value) {
        const words = String(Number(value.toPrecision(14)));
        const y = this.yOf(value) - 6;
        Object.assign(this.pen, { strokeStyle: this.color("pane"), lineWidth: 4 });
        this.pen.strokeText(words, 12, y);
        this.label("quiet", words, 12, y);
    }

    draw() {
        const inSight = (field) => levelsOf(field, this.frameAt(0), this.frameAt(this.width));
        const series = state.plotted.map((name) =>
            fieldsOfSeries(state.agent, name).flatMap(inSight),
        );
        if (series.every((levels) => levels.length === 0)) {
            const words = series.length
                ? "No values in these ticks."
                : "Click a number below to plot it.";
            this.pen.textAlign = "center";
            this.label("quiet", words, this.width / 2, this.height / 2);
            return;
        }
        this.fitScale(series.flat());
        this.drawGrid();
        this.gridValues().forEach((value) => this.box("grid", 0, this.yOf(value), this.width, 1));
        series.forEach((levels, index) => this.drawSeries(state.plotted[index], levels));
        this.gridValues().forEach((value) => this.drawAxisLabel(value));
    }

    describe({ frame }) {
        const values = state.plotted.map((name) => `${name} = ${valueOfSeries(name, frame)}`);
        return [...values, describeFrame(frame)].join("\n");
    }
}

function renderKey() {
    fill(
        byId("plotted"),
        state.plotted.map((name) => {
            const entry = element(
                "button",
                { onclick: () => togglePlot(name), title: `Remove ${name}` },
                element("span.name", {}, name),
                element("span.value", {}, valueOfSeries(name, state.frame)),
            );
            return element("li", {}, withVariable(entry, "series", `var(--${seriesColor(name)})`));
        }),
    );
}

export function startPlot() {
    const menu = byId("plot-add");
    menu.addEventListener("change", () => {
        togglePlot(menu.value);
        menu.blur();
    });
    watch(["agent", "plotted"], () => {
        const names = seriesNames(state.agent).filter((name) => !state.plotted.includes(name));
        fill(
            menu,
            new Option("Add a field", ""),
            names.map((name) => new Option(name, name)),
        );
    });
    watch(["frame", "agent", "plotted"], renderKey);
    new Plot("plot").start(["agent", "plotted"]);
}
