// Starts the parts of the page. Those that start first are the first to hear of a change.
import { startControls } from "./controls.js";
import { startExplanation } from "./explanation.js";
import { startLayout } from "./layout.js";
import { startMemory } from "./memory.js";
import { startPlot } from "./plot.js";
import { startSource } from "./source.js";
import { keepStateInFragment } from "./state.js";
import { startTimeline } from "./timeline.js";
import { startTree } from "./tree.js";

keepStateInFragment();
startLayout();
startControls();
startTimeline();
startPlot();
startTree();
startMemory();
startExplanation();
startSource();
