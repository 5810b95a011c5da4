// The theme, and the dividers that resize the panes.
import { clamp } from "./search.js";
import { state, update, watch } from "./state.js";

const SMALLEST_PANE = 60;

// Shares out between two panes the part of their container that they have together.
function moveDivider(divider, event) {
    const panes = [divider.previousElementSibling, divider.nextElementSibling];
    const [before, after] = panes.map((pane) => pane.getBoundingClientRect());
    const [offset, room] = divider.parentElement.matches(".column")
        ? [event.clientY - before.top, after.bottom - before.top]
        : [event.clientX - before.left, after.right - before.left];
    const fraction = clamp(offset, SMALLEST_PANE, room - SMALLEST_PANE) / room;
    const share = panes.reduce((sum, pane) => sum + Number(getComputedStyle(pane).flexGrow), 0);
    panes[0].style.flexGrow = share * fraction;
    panes[1].style.flexGrow = share * (1 - fraction);
}

export function startLayout() {
    watch(["isDark"], () => document.documentElement.classList.toggle("dark", state.isDark));
    matchMedia("(prefers-color-scheme: dark)").onchange = (query) =>
        update({ isDark: query.matches });

    for (const divider of document.querySelectorAll("hr")) {
        divider.addEventListener("pointerdown", (event) => {
            event.preventDefault();
            divider.setPointerCapture(event.pointerId);
        });
        divider.addEventListener("pointermove", (event) => {
            if (divider.hasPointerCapture(event.pointerId)) {
                moveDivider(divider, event);
            }
        });
    }
}
