// Drives headless Chromium through the DevTools protocol, on a pipe.
import { spawn } from "node:child_process";
import { once } from "node:events";

const FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--remote-debugging-pipe",
    ...(process.getuid && process.getuid() === 0 ? ["--no-sandbox"] : []),
];
const SHIFT = 8;

function isProblem(method, params) {
    return method === "Log.entryAdded"
        ? params.entry.level === "error"
        : /exceptionThrown|javascriptDialogOpening/.test(method);
}

export class Browser {
    constructor(executable, profile) {
        this.process = spawn(executable, [...FLAGS, `--user-data-dir=${profile}`], {
            stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"],
        });
        this.calls = new Map();
        this.callCount = 0;
        this.problems = [];
        let unread = "";
        this.process.stdio[4].setEncoding("utf8").on("data", (chunk) => {
            const messages = (unread + chunk).split("\0");
            unread = messages.pop();
            messages.forEach((message) => this.receive(JSON.parse(message)));
        });
    }

    receive({ id, result, error, method, params }) {
        if (id) {
            const { resolve, reject } = this.calls.get(id);
            this.calls.delete(id);
            error ? reject(new Error(error.message)) : resolve(result);
        } else if (method === "Page.loadEventFired") {
            this.onLoad();
        } else if (isProblem(method, params)) {
            this.problems.push(JSON.stringify(params));
        }
    }

    send(method, params = {}) {
        const message = { id: ++this.callCount, method, params, sessionId: this.sessionId };
        this.process.stdio[3].write(`${JSON.stringify(message)}\0`);
        return new Promise((resolve, reject) => this.calls.set(message.id, { resolve, reject }));
    }

    async start(width, height) {
        this.onLoad = () => {};
        const { targetId } = await this.send("Target.createTarget", { url: "about:blank" });
        Object.assign(this, await this.send("Target.attachToTarget", { targetId, flatten: true }));
        await Promise.all(["Page", "Runtime", "Log"].map((name) => this.send(`${name}.enable`)));
        await this.send("Emulation.setDeviceMetricsOverride", {
            width,
            height,
            deviceScaleFactor: 1,
            mobile: false,
        });
    }

    async close() {
        const exited = once(this.process, "exit");
        this.sessionId = undefined;
        this.send("Browser.close");
        await exited;
    }

    // By way of a blank page, since a URL that differs only in its fragment would load nothing.
    async open(url) {
        for (const each of ["about:blank", url]) {
            const loaded = new Promise((resolve) => (this.onLoad = resolve));
            await this.send("Page.navigate", { url: each });
            await loaded;
        }
    }

    // Calls a function in the page.
    async run(code, ...values) {
        const { result, exceptionDetails } = await this.send("Runtime.evaluate", {
            expression: `(${code})(...${JSON.stringify(values)})`,
            returnByValue: true,
            awaitPromise: true,
        });
        if (exceptionDetails) {
            throw new Error(exceptionDetails.exception.description);
        }
        return result.value;
    }

    async until(condition, ...values) {
        while (!(await this.run(condition, ...values))) {
            await new Promise((resolve) => setTimeout(resolve, 20));
        }
    }

    // For each element that matches, the texts in it, with spaces between them.
    texts(selector) {
        return this.run(
            (sought) =>
                [...document.querySelectorAll(sought)].map((found) => {
                    const parts = [...found.childNodes].map((child) => child.textContent);
                    return parts.filter(Boolean).join(" ");
                }),
            selector,
        );
    }

    // The rectangle of the first match that holds those words, once it is scrolled into view.
    boxOf(selector, words = "") {
        return this.run(
            (sought, within) => {
                const found = [...document.querySelectorAll(sought)].find((e) =>
                    e.textContent.includes(within),
                );
                found.scrollIntoView({ block: "nearest" });
                return found.getBoundingClientRect().toJSON();
            },
            selector,
            words,
        );
    }

    mouse(
        type,
        x,
        y,
        more = { button: "left", buttons: type === "mouseReleased" ? 0 : 1, clickCount: 1 },
    ) {
        return this.send("Input.dispatchMouseEvent", { type, x, y, ...more });
    }

    async drag(x, y, toX, toY) {
        await this.mouse("mousePressed", x, y);
        await this.mouse("mouseMoved", toX, toY);
        await this.mouse("mouseReleased", toX, toY);
    }

    async click(selector, words) {
        const { x, y, width, height } = await this.boxOf(selector, words);
        await this.drag(x + width / 2, y + height / 2, x + width / 2, y + height / 2);
    }

    // A key is as KeyboardEvent names it, and may follow "Shift+".
    async press(...keys) {
        for (const chord of keys) {
            const key = chord.replace("Shift+", "");
            const text = key === "Enter" ? "\r" : key.length === 1 ? key : undefined;
            const event = { key, text, modifiers: key === chord ? 0 : SHIFT };
            await this.send("Input.dispatchKeyEvent", { type: "keyDown", ...event });
            await this.send("Input.dispatchKeyEvent", { type: "keyUp", ...event });
        }
    }
}
