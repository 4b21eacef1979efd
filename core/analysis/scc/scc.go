// Package scc finds strongly connected components.
package scc

import "slices"

// Components returns the strongly connected components among the nodes that the
// roots reach. Each comes after all that it leads to, and lists its nodes in
// reverse postorder. Nodes are numbered from 0 up to size.
//
// This is Tarjan's algorithm (1972) with an explicit stack.
func Components(size int, roots []int, successors func(node int) []int) [][]int {
	s := search{successors: successors, number: make([]int, size), low: make([]int, size)}
	for _, root := range roots {
		if s.number[root] == 0 {
			s.from(root)
		}
	}
	return s.components
}

// placed is the number of a node whose component is complete.
const placed = -1

// A search goes through the graph depth first.
type search struct {
	successors func(int) []int
	// number counts nodes from 1 as they are met; low is the least number that one reaches.
	number, low []int
	count       int
	stack       []frame
	// finished holds, in postorder, the nodes that wait for their component.
	finished   []int
	components [][]int
}

// A frame is a node on the search's path, with the edges that it has yet to follow.
type frame struct {
	node  int
	edges []int
	// mark is how long finished was when the node was met.
	mark int
}

func (s *search) from(root int) {
	s.enter(root)
	for len(s.stack) > 0 {
		top := &s.stack[len(s.stack)-1]
		if len(top.edges) == 0 {
			s.leave()
			continue
		}
		next := top.edges[0]
		if s.number[next] == 0 {
			s.enter(next) // The edge stays, and is met again when next is done.
			continue
		}
		top.edges = top.edges[1:]
		if s.number[next] != placed {
			s.low[top.node] = min(s.low[top.node], s.low[next])
		}
	}
}

func (s *search) enter(node int) {
	s.count++
	s.number[node] = s.count
	s.low[node] = s.count
	s.stack = append(s.stack, frame{node: node, edges: s.successors(node), mark: len(s.finished)})
}

// leave finishes the top node. If that reaches no earlier one, it and all that finished since it was met are a
// component.
func (s *search) leave() {
	top := s.stack[len(s.stack)-1]
	s.stack = s.stack[:len(s.stack)-1]
	s.finished = append(s.finished, top.node)
	if s.low[top.node] < s.number[top.node] {
		return
	}
	component := slices.Clone(s.finished[top.mark:])
	slices.Reverse(component)
	for _, node := range component {
		s.number[node] = placed
	}
	s.finished = s.finished[:top.mark]
	s.components = append(s.components, component)
}
