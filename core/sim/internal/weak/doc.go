// Package weak lets one execution, however long, show weak memory: now and then an
// atomic load reads a stale value, a store is overtaken, or a weak compare-exchange fails.
//
// Every execution is consistent under RC11 (Lahav, Vafeiadis, Kang, Hur and Dreyer,
// "Repairing sequential consistency in C/C++11", PLDI 2017), and no graph is kept.
// Each location has its last few stores, in coherence order. An access reads or
// follows one of them, and passes over those after it. It may pass over a store unless
//
//  1. the store, or a load of it, happens before the access;
//  2. the store, or a load of it, happens before a seq_cst fence that precedes the access; or
//  3. the store is seq_cst and precedes the access.
//
// Here an event precedes an access if it ran no later than a seq_cst fence that happens
// before the access, or if it ran earlier and the access is itself seq_cst. The first rule is
// coherence. The other two make each edge of RC11's psc point forward in the order of
// running, so that it has no cycle.
//
// Whatever is forgotten, to keep memory bounded, only takes choices away. Package explore
// also finds the executions whose seq_cst events cannot be run in the order of psc.
//
// Plain stores are not seen. One that does not race happens after all the atomic stores
// before it, so the first rule hides those, and its value is found in memory.
//
// history.go has what is remembered, and memory.go applies the rules.
package weak
