// The server sends each node as HTML. This measures them, has dagre place them, and draws the arrows.
import { element } from "./tools.js";

function svg(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => made.setAttribute(name, value));
  made.append(...children);
  return made;
}

const size = (box) => ({ width: box.offsetWidth + 1, height: box.offsetHeight });

function place(box, { x, y, width, height }) {
  Object.assign(box.style, { left: `${x - width / 2}px`, top: `${y - height / 2}px`, width: `${width}px` });
}

/** A line through the points, with its corners rounded. */
function curve([first, ...rest]) {
  const last = rest.pop();
  const bends = rest.map((point, index) => {
    const next = rest[index + 1] ?? last;
    return `Q${point.x} ${point.y} ${(point.x + next.x) / 2} ${(point.y + next.y) / 2}`;
  });
  return [`M${first.x} ${first.y}`, ...bends, `L${last.x} ${last.y}`].join(" ");
}

function draw(container, number) {
  const graph = new dagre.graphlib.Graph({ multigraph: true }).setGraph({ nodesep: 28, ranksep: 44, edgesep: 44, marginx: 4, marginy: 4 });
  for (const box of container.querySelectorAll("[data-node]")) graph.setNode(box.dataset.node, { box, ...size(box) });
  JSON.parse(container.querySelector("script").textContent).forEach(({ from, to, label, taken }, name) => {
    const className = taken ? "st-taken" : "";
    const box = label && container.appendChild(element("div", { className: `st-label ${className}` }, label));
    graph.setEdge(from, to, { box, className, labelpos: "c", ...(box && size(box)) }, String(name));
  });
  dagre.layout(graph);

  const edges = graph.edges().map((edge) => graph.edge(edge));
  [...graph.nodes().map((name) => graph.node(name)), ...edges].forEach((part) => part.box && place(part.box, part));
  const { width, height } = graph.graph();
  const tip = { id: `arrow-${number}`, markerUnits: "userSpaceOnUse", markerWidth: 10, markerHeight: 10, refX: 9, refY: 5, orient: "auto" };
  const lines = edges.map((edge) => svg("path", { d: curve(edge.points), class: edge.className, "marker-end": `url(#${tip.id})` }));
  container.prepend(svg("svg", { width, height, "aria-hidden": true }, svg("marker", tip, svg("path", { d: "M0 1 L10 5 L0 9z" })), ...lines));
  Object.assign(container.style, { width: `${width}px`, height: `${height}px` });
  container.classList.add("st-drawn");
}

await document.fonts.ready;
document.querySelectorAll(".st-graph").forEach(draw);
