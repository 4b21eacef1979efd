// A worker that lays out one graph. dagre takes seconds on a large one, and cannot be interrupted.

import dagre from "@dagrejs/dagre";

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export interface GraphToLayOut {
  nodes: Size[];
  edges: { from: number; to: number }[];
}

/** The centre of each node and the course of each edge, in the order given. */
export interface Layout extends Size {
  nodes: Point[];
  edges: Point[][];
}

self.onmessage = ({ data: { nodes, edges } }: MessageEvent<GraphToLayOut>) => {
  const graph = new dagre.graphlib.Graph({ multigraph: true });
  graph.setGraph({ nodesep: 28, ranksep: 34, marginx: 16, marginy: 16 });
  for (const [index, size] of nodes.entries()) graph.setNode(String(index), size);
  const names = edges.map(({ from, to }, index) => ({ v: String(from), w: String(to), name: String(index) }));
  for (const name of names) graph.setEdge(name, {});
  dagre.layout(graph);
  const { width = 0, height = 0 } = graph.graph();
  self.postMessage({
    width,
    height,
    nodes: nodes.map((_, index) => graph.node(String(index))),
    edges: names.map((name) => (name.v === name.w ? loopBeside(graph.node(name.v)) : graph.edge(name).points)),
  } satisfies Layout);
};

/** An edge from a node to itself. dagre leaves room for one on the right, but gives it a course under the node. */
function loopBeside({ x, y, width, height }: Point & Size): Point[] {
  const side = x + width / 2;
  const outside = side + 24;
  const rise = Math.min(height / 3, 30);
  return [
    { x: side, y: y + rise },
    { x: outside, y: y + rise },
    { x: outside, y: y - rise },
    { x: side, y: y - rise },
  ];
}
