// A canvas that spans the state's range of frames. The ruler, the timeline and the plot are such.
import { byId, duration } from "./dom.js";
import { clamp } from "./search.js";
import { fitRange, goTo, state, update, watch, zoom } from "./state.js";
import { frameOfTick, leapNote, trace } from "./trace.js";

const MARGIN = 8;
const DRAG_DISTANCE = 4;

// The least of 1, 2, 5, 10, 20 and so on that is not below `least`.
export function roundStep(least) {
    const power = 10 ** Math.floor(Math.log10(least));
    return [1, 2, 5, 10].map((factor) => factor * power).find((step) => step >= least);
}

export const describeFrame = (frame) =>
    `tick ${trace.numbers[frame]}, at ${duration(trace.times[frame])}${leapNote(frame)}`;

function showTip(words, event) {
    const tip = byId("tip");
    tip.hidden = !words;
    tip.textContent = words;
    tip.style.left = `${Math.min(event.clientX + 14, innerWidth - tip.offsetWidth - 4)}px`;
    tip.style.top = `${Math.min(event.clientY + 16, innerHeight - tip.offsetHeight - 4)}px`;
}

// A subclass has `draw`, and may replace `drawCursor`, `describe`, `click` and `drag`.
export class Chart {
    constructor(id) {
        this.canvas = byId(id);
        this.pen = this.canvas.getContext("2d");
        this.picture = document.createElement("canvas"); // all but the cursor
        this.style = getComputedStyle(this.canvas);
    }

    start(watchedKeys) {
        this.listen();
        new ResizeObserver(() => this.render()).observe(this.canvas);
        watch(["range", "isDark", ...watchedKeys], () => this.render());
        watch(["frame"], () => this.renderCursor());
    }

    color(name) {
        if (!this.colors.has(name)) {
            this.colors.set(name, this.style.getPropertyValue(`--${name}`));
        }
        return this.colors.get(name);
    }

    // Pixels to a frame.
    get scale() {
        return Math.max(this.width - 2 * MARGIN, 1) / (state.range.end - state.range.start);
    }

    xOf(frame) {
        return MARGIN + (frame - state.range.start) * this.scale;
    }

    frameAt(x) {
        return state.range.start + (x - MARGIN) / this.scale;
    }

    pointOf(event) {
        const exact = this.frameAt(event.offsetX);
        const frame = clamp(Math.floor(exact), 0, trace.frameCount - 1);
        return { x: event.offsetX, y: event.offsetY, exact, frame };
    }

    box(color, x, y, width, height) {
        this.pen.fillStyle = this.color(color);
        this.pen.fillRect(x, y, width, height);
    }

    label(color, words, x, y) {
        this.pen.fillStyle = this.color(color);
        this.pen.fillText(words, x, y);
    }

    // Round tick numbers, and where they fall.
    graduations() {
        const first = trace.numbers[Math.floor(state.range.start)];
        const last = trace.numbers[Math.min(Math.ceil(state.range.end), trace.frameCount) - 1];
        const step = roundStep(Math.max(((last - first) * 70) / Math.max(this.width, 70), 1));
        const frames = new Set();
        for (let number = Math.ceil(first / step) * step; number <= last; number += step) {
            frames.add(frameOfTick(number));
        }
        return [...frames].map((frame) => [trace.numbers[frame], Math.round(this.xOf(frame))]);
    }

    drawGrid() {
        this.graduations().forEach(([, x]) => this.box("grid", x, 0, 1, this.height));
    }

    drawCursor() {
        const x = this.xOf(state.frame);
        this.pen.globalAlpha = 0.12;
        this.box("ink", x, 0, this.scale, this.height);
        this.pen.globalAlpha = 1;
        this.box("ink", Math.round(x), 0, 1, this.height);
    }

    render() {
        this.width = this.canvas.clientWidth;
        this.height = this.canvas.clientHeight;
        this.canvas.width = Math.round(this.width * devicePixelRatio);
        this.canvas.height = Math.round(this.height * devicePixelRatio);
        this.colors = new Map();
        this.pen.scale(devicePixelRatio, devicePixelRatio);
        this.pen.font = `11px ${this.style.fontFamily}`;
        this.pen.textBaseline = "middle";
        this.box("pane", 0, 0, this.width, this.height);
        this.draw();
        if (this.canvas.width > 0 && this.canvas.height > 0) {
            Object.assign(this.picture, { width: this.canvas.width, height: this.canvas.height });
            this.picture.getContext("2d").drawImage(this.canvas, 0, 0);
        }
        this.drawCursor();
    }

    renderCursor() {
        const { width, height } = this.picture;
        this.pen.drawImage(this.picture, 0, 0, width / devicePixelRatio, height / devicePixelRatio);
        this.drawCursor();
    }

    describe(point) {
        return describeFrame(point.frame);
    }

    click(point) {
        goTo(point.frame);
    }

    drag(point, grabbed) {
        this.pan(grabbed.exact - point.exact);
    }

    pan(frames) {
        const { start, end } = state.range;
        update({ range: fitRange(start + frames, end - start) });
    }

    turnWheel(event) {
        event.preventDefault();
        const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30;
        if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) {
            this.pan((event.deltaX * pixels) / this.scale);
        } else {
            zoom(Math.exp((-event.deltaY * pixels) / 300), this.pointOf(event).exact);
        }
    }

    listen() {
        const on = (type, listener) =>
            this.canvas.addEventListener(type, listener, { passive: false });
        let grabbed = null;
        let isDragging = false;
        on("wheel", (event) => this.turnWheel(event));
        on("pointerdown", (event) => {
            grabbed = event.button === 0 ? this.pointOf(event) : null;
            this.canvas.setPointerCapture(event.pointerId);
        });
        on("pointermove", (event) => {
            const point = this.pointOf(event);
            isDragging = grabbed && (isDragging || Math.abs(point.x - grabbed.x) > DRAG_DISTANCE);
            if (isDragging) {
                this.drag(point, grabbed);
            }
            showTip(isDragging ? "" : this.describe(point), event);
        });
        on("pointerup", (event) => {
            if (grabbed && !isDragging) {
                this.click(this.pointOf(event));
            }
        });
        on("lostpointercapture", () => (grabbed = isDragging = null));
        on("pointerleave", (event) => showTip("", event));
    }
}
