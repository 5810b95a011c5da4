// What can be plotted. A series is a name, such as "Arena/Player.at.x", and its fields.
import { findOrAdd } from "./search.js";
import { trace } from "./trace.js";

// The types of which a memory ever holds two at once. For the others, one series follows the type
// through all its WMEs.
function crowdedTypes(wmes) {
    const lastEnds = new Map();
    const crowded = new Set();
    for (const wme of wmes) {
        if (lastEnds.get(wme.name) > wme.from) {
            crowded.add(wme.name);
        }
        lastEnds.set(wme.name, wme.to);
    }
    return crowded;
}

function catalog(owner) {
    const wmes = owner.children.filter((thing) => thing.about.is === "wme");
    const crowded = crowdedTypes(wmes);
    const memory = owner.about.is === "memory" ? `${owner.name}/` : "";
    const prefixOf = (thing) => {
        if (thing.about.is === "wme") {
            const serial = crowded.has(thing.name) ? `#${thing.serial.values[0]}` : "";
            return `${memory}${thing.name}${serial}.`;
        }
        return thing.parent === owner ? "" : `${thing.name}:${thing.about.line}.`;
    };
    const series = new Map();
    for (const field of [...wmes, ...(owner.nodes || [])].flatMap((thing) => thing.fields)) {
        if (field.type === "number") {
            findOrAdd(series, prefixOf(field.thing) + field.name, () => []).push(field);
        }
    }
    return { series, prefixOf };
}

const catalogs = new Map();
const catalogOf = (owner) => findOrAdd(catalogs, owner, () => catalog(owner));
const visibleCatalogs = (agent) => [agent, ...trace.memories].filter(Boolean).map(catalogOf);

export const seriesName = (field) =>
    catalogOf(field.thing.owner).prefixOf(field.thing) + field.name;

export const seriesNames = (agent) =>
    visibleCatalogs(agent).flatMap((each) => [...each.series.keys()]);

export function fieldsOfSeries(agent, name) {
    return visibleCatalogs(agent).flatMap((each) => each.series.get(name) || []);
}

// Something to begin with.
export function firstSeriesThatVaries(agent) {
    const varies = (fields) =>
        fields.some(({ history }) => {
            return history.values.some((value) => value !== fields[0].history.values[0]);
        });
    const all = visibleCatalogs(agent).flatMap((each) => [...each.series]);
    return all
        .filter(([, fields]) => varies(fields))
        .slice(0, 1)
        .map(([name]) => name);
}
