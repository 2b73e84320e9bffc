// Draws the worst case of one scenario as SVG.

const WIDTH = 440;
const GAP = 8;
const POD_STEP = 22;
const NODE_HEIGHT = 32;
const ZONE_HEADING = 24;
const LABEL_WIDTH = 40;
const ZONES_IN_A_ROW = 3;
// A larger zone shows its fullest nodes, and counts the rest.
const NODES_SHOWN = 6;

const MARK_LABELS = {struck: "lost", drained: "draining"};
const POD_STATES = {
  serving: {meaning: "serves", sign: "M-3.5 0l2.5 2.8 4.5-5.3"},
  lost: {meaning: "lost", sign: "M-3-3l6 6M3-3l-6 6"},
  moving: {meaning: "stopped", sign: "M-3.5 0h7"},
  held: {meaning: "serves, and holds up the drain", sign: "M-2-3v6M2-3v6"},
  pending: {meaning: "cannot run", sign: ""},
};

function shape(name, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) {
    made.setAttribute(key, value);
  }
  made.append(...children);
  return made;
}

const sum = numbers => numbers.reduce((total, number) => total + number, 0);
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

function drawPod(state, x, y) {
  return shape("g", {class: `pod ${state}`, transform: `translate(${x} ${y})`},
    shape("circle", {r: 8}), shape("path", {d: POD_STATES[state].sign}));
}

// drawPods draws a box with the pods of each state. If they do not fit, it has one pod of each and their number.
function drawPods(pods, box, boxClass, label) {
  const drawn = shape("g", {}, shape("rect", {class: boxClass, rx: 6, height: NODE_HEIGHT, ...box}));
  const present = Object.entries(pods).filter(([, count]) => count > 0);
  const fits = sum(Object.values(pods)) * POD_STEP + GAP <= box.width;
  const y = box.y + NODE_HEIGHT / 2;
  let x = box.x + 16;
  for (const [state, count] of present) {
    for (let pod = 0; pod < (fits ? count : 1); pod++, x += POD_STEP) {
      drawn.append(drawPod(state, x, y));
    }
    if (!fits) {
      drawn.append(shape("text", {class: "number", x: x - 11, y: y + 4}, count));
      x += GAP * String(count).length;
    }
  }
  const end = box.x + box.width - GAP;
  if (label && x + LABEL_WIDTH <= end) {
    drawn.append(shape("text", {class: "label", x: end, y: y + 4}, label));
  }
  return drawn;
}

// shortened keeps the end of a name, where zones differ.
function shortened(name, width) {
  const letters = [...name];
  const room = Math.floor(width / 7.5);
  return letters.length <= room ? name : `…${letters.slice(1 - room).join("")}`;
}

function drawZone(name, zone, box) {
  const podsOn = nodes => counted(sum(nodes.flatMap(node => Object.values(node.pods))), "pod");
  const drawn = shape("g", {},
    shape("title", {}, `Zone ${name}: ${podsOn(zone.nodes)}`),
    shape("rect", {class: `zone ${zone.mark}`, rx: 8, ...box}),
    shape("text", {x: box.x + GAP, y: box.y + 17}, shortened(`zone ${name}`, box.width - GAP)));
  const place = row => ({
    x: box.x + 6, y: box.y + ZONE_HEADING + row * (NODE_HEIGHT + 4), width: box.width - 12,
  });
  const shown = zone.nodes.length > NODES_SHOWN ? NODES_SHOWN - 1 : zone.nodes.length;
  zone.nodes.slice(0, shown).forEach((node, row) => {
    drawn.append(drawPods(node.pods, place(row), `node ${node.mark}`, MARK_LABELS[node.mark] ?? `node ${row + 1}`));
  });
  const rest = zone.nodes.slice(shown);
  if (rest.length > 0) {
    const {x, y} = place(shown);
    drawn.append(
      shape("text", {x: x + 2, y: y + 13}, `${rest.length} more nodes`),
      shape("text", {x: x + 2, y: y + 28}, `with ${podsOn(rest)}`));
  }
  return drawn;
}

// afterEvent marks the first zone that has pods, or its first node, and stops pods from there on until `left` serve.
function afterEvent(outcome, scenario) {
  const descending = counts => [...counts].sort((a, b) => b - a);
  const hitAt = outcome.placement.findIndex(counts => sum(counts) > 0);
  const placement = outcome.placement.map((counts, at) =>
    at === hitAt && scenario !== "zone" ? [counts[0], ...descending(counts.slice(1))] : descending(counts));
  const zones = placement.map(counts => ({mark: "", nodes: counts.map(count => ({mark: "", count}))}));
  const hit = zones[hitAt];
  (scenario === "zone" ? hit : hit.nodes[0]).mark = scenario === "drain" ? "drained" : "struck";
  const stoppedState = scenario === "drain" ? "moving" : "lost";
  let toStop = sum(placement.flat()) - outcome.left;
  for (const node of [hit, ...zones.filter(zone => zone !== hit)].flatMap(zone => zone.nodes)) {
    const stopped = Math.min(node.count, toStop);
    const isHeld = node.mark !== "" && outcome.verdict === "stuck";
    toStop -= stopped;
    node.pods = {[stoppedState]: stopped, [isHeld ? "held" : "serving"]: node.count - stopped};
  }
  return zones;
}

// drawCluster returns where the next row starts.
function drawCluster(picture, names, zones) {
  const columns = Math.min(zones.length, ZONES_IN_A_ROW);
  const width = (WIDTH - GAP * (columns - 1)) / columns;
  const rows = Math.min(Math.max(...zones.map(zone => zone.nodes.length)), NODES_SHOWN);
  const height = ZONE_HEADING + rows * (NODE_HEIGHT + 4) + 2;
  zones.forEach((zone, at) => {
    const box = {x: at % columns * (width + GAP), y: Math.floor(at / columns) * (height + GAP), width, height};
    picture.append(drawZone(names[at], zone, box));
  });
  return Math.ceil(zones.length / columns) * (height + GAP);
}

// drawRow is for pods that are on no node in particular. It returns where the next row starts.
function drawRow(picture, top, label, count, state) {
  if (count <= 0) {
    return top;
  }
  const labelWidth = 120;
  picture.append(
    shape("text", {x: 2, y: top + 20}, label),
    drawPods({[state]: count}, {x: labelWidth, y: top, width: WIDTH - labelWidth}, "node"));
  return top + NODE_HEIGHT + GAP;
}

function captionOf(workload, outcome, scenario) {
  const running = workload.replicas - workload.pending;
  if (running === 0) {
    return "No pod runs to begin with.";
  }
  const left = `${outcome.left} of ${counted(running, "pod")} left`;
  if (outcome.verdict === "stuck") {
    return `The ${scenario} cannot finish, with ${left}.`;
  }
  return {
    node: `The fullest node is lost: ${left}.`,
    zone: `The fullest zone is lost: ${left}.`,
    drain: `Nodes are drained in turn: at worst ${left}.`,
    rollout: `Pods are replaced: at worst ${left}.`,
  }[scenario];
}

function drawWorstCase(workload, outcome, scenario) {
  const picture = shape("svg", {role: "img", "aria-label": captionOf(workload, outcome, scenario)});
  let bottom = 0;
  if (outcome.placement) {
    bottom = drawCluster(picture, workload.zones, afterEvent(outcome, scenario));
  } else {
    bottom = drawRow(picture, bottom, "still serving", outcome.left, "serving");
    bottom = drawRow(picture, bottom, "stopped at once", workload.replicas - workload.pending - outcome.left, "moving");
  }
  bottom = drawRow(picture, bottom, "pending", workload.pending, "pending");
  picture.setAttribute("viewBox", `-1 -1 ${WIDTH + 2} ${bottom - GAP + 2}`);
  return picture;
}

// keyOf explains the signs that a picture uses.
function keyOf(picture) {
  return Object.keys(POD_STATES).filter(state => picture.querySelector(`.pod.${state}`)).map(state => {
    const entry = document.createElement("span");
    const sign = shape("svg", {viewBox: "-10 -10 20 20", "aria-hidden": true}, drawPod(state, 0, 0));
    entry.append(sign, POD_STATES[state].meaning);
    return entry;
  });
}
