// Building elements. Strings only ever become text nodes, so nothing in a trace can be markup.

export const byId = (id) => document.getElementById(id);

// element("button.field.changed", {onclick}, "text", child). Children may be lists, or be missing.
export function element(selector, properties, ...children) {
    const [tag, ...classes] = selector.split(".");
    const made = Object.assign(document.createElement(tag), properties);
    made.classList.add(...classes);
    return fill(made, ...children);
}

export function fill(parent, ...children) {
    const contents = document.createDocumentFragment();
    children
        .flat(Infinity)
        .filter(Boolean)
        .forEach((child) => contents.append(child));
    parent.replaceChildren(contents);
    return parent;
}

export function withVariable(target, name, value) {
    target.style.setProperty(`--${name}`, value);
    return target;
}

// Cuts text at the matches of a global pattern, and puts what `replace` makes in place of each.
export function replaceMatches(text, pattern, replace) {
    const pieces = [];
    let end = 0;
    for (const match of text.matchAll(pattern)) {
        pieces.push(text.slice(end, match.index), replace(match));
        end = match.index + match[0].length;
    }
    return [...pieces, text.slice(end)];
}

// Cuts text into {words, look}, where the look names the pattern that matches, if any does.
export function classify(text, patterns) {
    const looks = Object.keys(patterns);
    const any = new RegExp(looks.map((look) => `(${patterns[look].source})`).join("|"), "g");
    const token = ([words, ...groups]) => ({ words, look: looks[groups.findIndex(Boolean)] });
    return replaceMatches(text, any, token).map((piece) => (piece.look ? piece : { words: piece }));
}

export const styled = ({ words, look }) => (look ? element(`span.${look}`, {}, words) : words);

export const emptyNotice = (words) => element("p.empty", {}, words);

// The first `most` items as elements, and a word about the rest.
export function atMost(most, items, render, noun) {
    const rest = items.length - most;
    return [items.slice(0, most).map(render), rest > 0 && emptyNotice(`and ${rest} more ${noun}`)];
}

export const baseName = (path) => path.slice(path.search(/[^/\\]*$/));

export function duration(microseconds) {
    return microseconds < 1e6 ? `${microseconds / 1e3} ms` : `${(microseconds / 1e6).toFixed(3)} s`;
}
