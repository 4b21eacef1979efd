// Package explore drives the machine through every execution of a program under
// RC11 (Lahav, Vafeiadis, Kang, Hur and Dreyer, "Repairing sequential consistency
// in C/C++11", PLDI 2017), or under sequential consistency.
//
// The search is that of Abdulla, Atig, Jonsson and Ngo ("Optimal stateless model
// checking under the release-acquire semantics", OOPSLA 2018). It builds an
// execution graph event by event. A load reads any store so far that the model
// allows, or is postponed to read a later one. Postponing is tried only once some
// run has shown a store that does not depend on the load. RC11 has no cycle of
// program order and reads-from, so this reaches every consistent graph, and each
// once. All that is kept between runs is the present path of decisions.
//
// It departs from the paper in these ways:
//   - A store takes each place in the coherence order that the model allows, as
//     in GenMC, so that RC11's order of seq_cst events can be checked exactly.
//   - A postponed load waits for whichever store comes, and follows no recorded
//     schedule. If none comes the run is dropped. That costs time, and saves
//     keeping schedules.
//   - A lock, a chunk, a task or a line of output is a claim: an update that reads
//     the latest claim on its key.
//   - A thread that comes back to the same state with nothing changed is spinning,
//     and stops. If what it read is overwritten the run is dropped, since another
//     has the same outcome without that turn of the loop.
//   - A wait may wake, and a weak compare-exchange fail, for no reason: once for each
//     thread and instruction. If that only sends a loop round again, or if a signal
//     would have ended the wait in time, the run is dropped.
//
// Plain accesses are not in the graph: the machine checks them for races. So one
// between two atomic accesses to a single location does not count as an access to
// another, which RC11's order of seq_cst events asks about. Accesses of different
// sizes to the same bytes are treated as plain stores to each other.
//
// Read the files in this order:
//
//	trail.go     the path of decisions, and how it turns to the next
//	event.go     events, and the orders between two of them
//	graph.go     adding an event to the graph, and taking it back
//	model.go     which graphs RC11 and sequential consistency allow
//	walk.go      one run: which thread goes next, and what the machine is told
//	decide.go    what an event reads or follows, or whether it is postponed
//	spin.go      loops that only wait
//	spurious.go  wake-ups and failures that have no cause
//	drawing.go   the graph, for a person to read
package explore
