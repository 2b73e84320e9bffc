// Filters the grid, and shows the chosen workload. Users' text is only ever set as text.

const SCENARIOS = ["node", "zone", "drain", "rollout"];
const WORST_FIRST = ["stuck", "down", "at-risk", "survives"];
const ROWS_IN_A_PAGE = 10;

const byId = id => document.getElementById(id);
const workloads = JSON.parse(byId("workloads").textContent);
const grid = byId("grid");
const detail = byId("detail");
const tabs = [...byId("tabs").children];
const totals = [...document.querySelectorAll("#totals button")];
const filters = Object.fromEntries(["search", "cluster", "scenario", "verdict"].map(id => [id, byId(id)]));

const rows = [...grid.querySelectorAll("[id^=w]")];
const workloadOf = row => workloads[row.id.slice(1)];
const cellOf = ({row, scenario}) => row.querySelectorAll(".verdict")[scenario];
let shownRows = rows;
let chosen = null;

function element(name, className, ...children) {
  const made = document.createElement(name);
  made.className = className;
  made.append(...children);
  return made;
}

function worstScenario(workload) {
  const ranks = workload.outcomes.map(outcome => WORST_FIRST.indexOf(outcome.verdict));
  return ranks.indexOf(Math.min(...ranks));
}

function sourceLines(workload) {
  const drawn = [];
  let file = null;
  for (const line of workload.lines ?? []) {
    const isObvious = file === null && workload.source.startsWith(`${line.file}:`);
    if (line.file !== file && !isObvious) {
      drawn.push(element("div", "quiet", line.file));
    }
    file = line.file;
    drawn.push(element("div", "line", element("span", "quiet", line.line), element("span", "", line.text)));
  }
  return drawn;
}

function showDetail(workload, scenario) {
  const outcome = workload.outcomes[scenario];
  const picture = drawWorstCase(workload, outcome, SCENARIOS[scenario]);
  const about = [workload.kind, workload.namespace, counted(workload.replicas, "replica"), workload.topology];
  const texts = {
    name: workload.name, about: about.filter(Boolean).join(" · "), caption: picture.getAttribute("aria-label"),
    waiting: workload.waiting, why: outcome.why, help: outcome.help,
  };
  for (const [id, text] of Object.entries(texts)) {
    byId(id).textContent = text ?? "";
  }
  byId("waiting").hidden = !workload.waiting;
  byId("change").hidden = !outcome.help;
  byId("picture").replaceChildren(picture);
  byId("key").replaceChildren(...keyOf(picture));
  byId("source").replaceChildren(workload.source, element("span", "quiet", workload.via));
  byId("lines").replaceChildren(...sourceLines(workload));
  workload.outcomes.forEach(({verdict}, number) => {
    tabs[number].className = verdict;
    tabs[number].setAttribute("aria-pressed", number === scenario);
    tabs[number].lastChild.replaceWith(element("span", "verdict", verdict));
  });
}

// choose makes a cell the grid's only stop for the Tab key.
function choose(row, scenario) {
  if (chosen) {
    chosen.row.classList.remove("chosen");
    cellOf(chosen).removeAttribute("aria-selected");
    cellOf(chosen).removeAttribute("tabindex");
  }
  chosen = {row, scenario};
  row.classList.add("chosen");
  cellOf(chosen).setAttribute("aria-selected", true);
  cellOf(chosen).tabIndex = 0;
  showDetail(workloadOf(row), scenario);
}

// remember puts the choice in the address, so that it can be passed on.
function remember() {
  history.replaceState(null, "", `#${chosen.row.id}-${SCENARIOS[chosen.scenario]}`);
}

function recall() {
  const [id, name] = location.hash.slice(1).split("-");
  const row = rows.find(row => row.id === id);
  if (!row || !SCENARIOS.includes(name)) {
    return;
  }
  if (row.hidden) {
    clearFilters();
  }
  choose(row, SCENARIOS.indexOf(name));
  row.scrollIntoView({block: "nearest"});
  detail.classList.add("open");
}

// openDetail matters in a narrow window, where the detail covers the grid.
function openDetail() {
  detail.classList.add("open");
  if (getComputedStyle(detail).position === "fixed") {
    detail.focus();
  }
}

function closeDetail() {
  detail.classList.remove("open");
  cellOf(chosen).focus();
}

// matchingScenario returns one in which a workload passes the filters, or -1.
function matchingScenario(workload, wanted) {
  const {kind, namespace, name, source, via, cluster} = workload;
  const text = `${kind} ${namespace}/${name} ${source} ${via} ${cluster}`.toLowerCase();
  const isInCluster = wanted.cluster === null || cluster === wanted.cluster;
  if (!isInCluster || !wanted.words.every(word => text.includes(word))) {
    return -1;
  }
  const passes = scenario => {
    const verdict = workload.outcomes[scenario].verdict;
    return ["", verdict].includes(wanted.verdict) || wanted.verdict === "failing" && verdict !== "survives";
  };
  const candidates = wanted.scenario === "" ? [worstScenario(workload), ...SCENARIOS.keys()] : [+wanted.scenario];
  return candidates.find(passes) ?? -1;
}

function applyFilters() {
  const wanted = {
    words: filters.search.value.toLowerCase().split(/\s+/),
    cluster: filters.cluster.selectedIndex === 0 ? null : filters.cluster.value,
    scenario: filters.scenario.value,
    verdict: filters.verdict.value,
  };
  for (const row of rows) {
    row.hidden = matchingScenario(workloadOf(row), wanted) < 0;
  }
  shownRows = rows.filter(row => !row.hidden);
  const shownGroups = new Set(shownRows.map(row => row.parentNode));
  for (const group of grid.querySelectorAll("[role=rowgroup]")) {
    group.hidden = !shownGroups.has(group);
  }
  for (const total of totals) {
    const {scenario, verdict} = total.dataset;
    total.setAttribute("aria-pressed", scenario === wanted.scenario && verdict === wanted.verdict);
  }
  byId("count").textContent = `${shownRows.length} of ${rows.length}`;
  byId("nothing").hidden = shownRows.length > 0;
  detail.hidden = shownRows.length === 0;
  if (shownRows.length > 0) {
    const row = chosen && !chosen.row.hidden ? chosen.row : shownRows[0];
    choose(row, matchingScenario(workloadOf(row), wanted));
  }
}

function clearFilters() {
  filters.search.value = "";
  for (const select of [filters.cluster, filters.scenario, filters.verdict]) {
    select.selectedIndex = 0;
  }
  applyFilters();
}

function moveInGrid(event) {
  const [down, right] = {
    ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1],
    PageUp: [-ROWS_IN_A_PAGE, 0], PageDown: [ROWS_IN_A_PAGE, 0], Home: [-Infinity, 0], End: [Infinity, 0],
  }[event.key] ?? [];
  if (down === undefined || event.altKey || event.metaKey) {
    return;
  }
  event.preventDefault();
  const within = (list, index) => Math.max(0, Math.min(index, list.length - 1));
  const row = shownRows[within(shownRows, shownRows.indexOf(chosen.row) + down)];
  choose(row, within(SCENARIOS, chosen.scenario + right));
  cellOf(chosen).focus({preventScroll: true});
  chosen.row.scrollIntoView({block: "nearest"});
}

grid.addEventListener("keydown", event => {
  if (event.key === "Enter" || event.key === " ") {
    event.preventDefault();
    openDetail();
    remember();
  } else {
    moveInGrid(event);
  }
});

grid.addEventListener("click", event => {
  const row = event.target.closest("[id^=w]");
  if (!row) {
    return;
  }
  const scenario = [...row.querySelectorAll(".verdict")].indexOf(event.target);
  choose(row, scenario < 0 ? worstScenario(workloadOf(row)) : scenario);
  cellOf(chosen).focus({preventScroll: true});
  openDetail();
  remember();
});

tabs.forEach((tab, scenario) => tab.addEventListener("click", () => {
  choose(chosen.row, scenario);
  remember();
}));

for (const total of totals) {
  total.addEventListener("click", () => {
    const wasPressed = total.getAttribute("aria-pressed") === "true";
    filters.scenario.value = wasPressed ? "" : total.dataset.scenario;
    filters.verdict.value = wasPressed ? "" : total.dataset.verdict;
    applyFilters();
  });
}

document.addEventListener("keydown", event => {
  if (event.key === "/" && event.target !== filters.search && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    detail.classList.remove("open");
    filters.search.focus();
  } else if (event.key === "Escape" && detail.contains(event.target)) {
    closeDetail();
  }
});

byId("filters").addEventListener("input", applyFilters);
byId("clear").addEventListener("click", () => {
  clearFilters();
  filters.search.focus();
});
byId("close").addEventListener("click", closeDetail);
addEventListener("hashchange", recall);
applyFilters();
recall();
