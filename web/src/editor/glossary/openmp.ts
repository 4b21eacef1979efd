export interface Directive {
  about: string;
  /** The clauses that it takes, apart by spaces. */
  clauses: string;
  /** The directives that may follow it in a combined one. */
  combines?: string;
}

const privatizing = "private firstprivate";
const orders = "seq_cst acq_rel acquire release";

export const directives: Record<string, Directive> = {
  parallel: {
    about: "Runs the block on a new team of threads, and waits for them all. Variables declared outside it are shared.",
    clauses: `${privatizing} shared default reduction num_threads if copyin proc_bind`,
    combines: "for sections loop masked",
  },
  for: {
    about: "Divides the loop's iterations among the team. Threads wait for one another at its end.",
    clauses: `${privatizing} lastprivate linear reduction schedule collapse ordered nowait`,
    combines: "simd",
  },
  simd: {
    about: "Promises that iterations may run at the same time, in the lanes of one thread's vector instructions.",
    clauses: "private lastprivate linear reduction collapse safelen simdlen aligned",
  },
  loop: {
    about: "Promises that the iterations may run in any order, and leaves their division to the implementation.",
    clauses: "private lastprivate reduction collapse bind",
  },
  sections: {
    about: "Gives each section to one thread of the team, which waits at the end.",
    clauses: `${privatizing} lastprivate reduction nowait`,
  },
  section: { about: "One of the independent blocks of a sections construct.", clauses: "" },
  single: {
    about: "One thread, whichever it is, runs the block. The others wait at its end.",
    clauses: `${privatizing} copyprivate nowait`,
  },
  master: { about: "Thread 0 runs the block. The others skip it and do not wait.", clauses: "" },
  masked: { about: "One chosen thread, by default 0, runs the block. The others do not wait.", clauses: "filter" },
  critical: {
    about: "One thread at a time runs this block, or any other critical block of the same name.",
    clauses: "hint",
  },
  barrier: {
    about: "Each thread waits here for the whole team, and then sees all that the others wrote before.",
    clauses: "",
  },
  atomic: {
    about: "Makes the statement's access to one variable indivisible. Without a memory order it orders nothing else.",
    clauses: `read write update capture compare ${orders} relaxed hint`,
  },
  flush: {
    about: "A memory fence: it orders this thread's accesses before it against those after it.",
    clauses: orders,
  },
  ordered: {
    about: "On a loop, allows ordered blocks in it. As a directive, runs its block in the order of the iterations.",
    clauses: "threads simd depend doacross",
  },
  task: {
    about:
      "Packs the block as a job that any thread of the team may run, now or later. Private variables are copied into it.",
    clauses: `${privatizing} shared default depend if final untied mergeable priority`,
  },
  taskwait: { about: "Waits for the tasks that this task created, but not for theirs.", clauses: "depend" },
  taskyield: { about: "Lets the thread run another task before going on with this one.", clauses: "" },
  taskgroup: {
    about: "Waits, at the end of the block, for all tasks created in it and their descendants.",
    clauses: "",
  },
  taskloop: {
    about: "Cuts the loop into tasks, and waits for them.",
    clauses: `${privatizing} lastprivate shared default reduction grainsize num_tasks collapse nogroup if`,
    combines: "simd",
  },
  cancel: {
    about: "Ends the enclosing construct early, if OMP_CANCELLATION is true.",
    clauses: "if",
    combines: "parallel for sections taskgroup",
  },
  "cancellation point": {
    about: "A place where the thread notices that its construct was cancelled.",
    clauses: "",
    combines: "parallel for sections taskgroup",
  },
  threadprivate: { about: "Gives each thread its own lasting copy of a global or static variable.", clauses: "" },
  "declare reduction": {
    about: "Defines how to combine two values of a type, for use in reduction clauses.",
    clauses: "initializer",
  },
  tile: { about: "Splits a loop nest into blocks of the given sizes.", clauses: "sizes" },
  unroll: { about: "Repeats the loop's body, fully or by a factor.", clauses: "full partial" },
  teams: {
    about: "Runs the block on several teams that cannot wait for one another.",
    clauses: `${privatizing} shared default reduction num_teams thread_limit`,
    combines: "distribute loop",
  },
  distribute: {
    about: "Divides the loop's iterations among the teams.",
    clauses: `${privatizing} lastprivate collapse dist_schedule`,
    combines: "parallel simd",
  },
  target: {
    about: "Runs the block on a device. Here there is none, so it runs on the host.",
    clauses: `${privatizing} map device if depend nowait`,
    combines: "teams parallel simd",
  },
};

/** What each clause does. The key of one that takes arguments ends in "(". */
export const clauses: Record<string, string> = {
  "private(": "Gives each thread its own copy of the variables, uninitialised.",
  "firstprivate(": "Gives each thread its own copy, starting with the value that the variable had before.",
  "lastprivate(": "Gives each thread its own copy, and keeps the one from the last iteration or section.",
  "shared(": "All threads use the one variable, so its accesses need ordering if any of them writes.",
  "default(": "Sets how unlisted variables are shared; none makes you list each.",
  "reduction(": "Gives each thread a private accumulator, and combines them into the variable at the end.",
  "linear(": "Gives each iteration the value that stepping the variable would have reached.",
  "copyin(": "Starts each thread's threadprivate copy with thread 0's value.",
  "copyprivate(": "Hands the values from the thread that ran the block to all the others.",
  "num_threads(": "Sets the size of the team.",
  "if(": "If the condition is false, the construct runs at once, on the thread that meets it.",
  "proc_bind(": "Says whether threads are placed near one another or spread out.",
  "schedule(": "Says how iterations are dealt out: static in advance, dynamic on demand, guided in shrinking chunks.",
  "collapse(": "Treats this many nested loops as one.",
  nowait: "Drops the barrier at the end of the construct.",
  ordered: "Allows ordered blocks, or dependences between iterations, in the loop.",
  "safelen(": "Promises only that iterations less than this far apart are independent.",
  "simdlen(": "Suggests how many iterations to run at once.",
  "aligned(": "Promises that the pointers are aligned.",
  "bind(": "Says which threads share the loop's iterations.",
  "filter(": "Names the thread that runs the block.",
  "hint(": "Tells the runtime how contended the construct is. It never changes the meaning.",
  read: "Reads the variable indivisibly.",
  write: "Writes the variable indivisibly.",
  update: "Reads, changes and writes the variable in one step. This is the default.",
  capture: "Updates the variable in one step, and keeps its old or new value.",
  compare: "Updates the variable only if a comparison holds, in one step.",
  seq_cst: "Acquires and releases, and all threads agree on one order of all such operations.",
  acq_rel: "Acquires as it reads and releases as it writes.",
  acquire: "If this reads what a release wrote, all that came before the release is visible after it.",
  release: "All that this thread did before is visible to a thread that acquires the value written.",
  relaxed: "Indivisible, and nothing more: it orders no other access.",
  threads: "Orders the block among the threads of the loop. This is the default.",
  simd: "Orders the block among the lanes of a simd loop.",
  "depend(": "Makes this wait for earlier sibling tasks, or iterations, that write what it uses or use what it writes.",
  "doacross(": "With sink, waits for another iteration; with source, lets those that wait for this one go on.",
  "final(": "If true, this task's descendants run at once instead of being deferred.",
  untied: "Lets the task move to another thread when it pauses.",
  mergeable: "Lets a task that runs at once use its parent's variables in place.",
  "priority(": "Suggests running this task before those with lower numbers.",
  "grainsize(": "Sets about how many iterations each task gets.",
  "num_tasks(": "Sets how many tasks the loop is cut into.",
  nogroup: "Does not wait for the loop's tasks.",
  "initializer(": "Gives each private accumulator its first value.",
  "sizes(": "Sets the size of a tile in each loop.",
  full: "Unrolls every iteration.",
  "partial(": "Unrolls by this factor.",
  "num_teams(": "Sets how many teams there are.",
  "thread_limit(": "Bounds the threads of each team.",
  "dist_schedule(": "Sets the chunks in which teams get iterations.",
  "map(": "Says which data is copied to and from the device.",
  "device(": "Picks the device.",
};

/** The words that a clause's arguments start with. */
export const clauseArguments: Record<string, string> = {
  schedule: "static dynamic guided auto runtime",
  default: "none shared private firstprivate",
  reduction: "+: *: min: max: &: |: ^: &&: ||:",
  depend: "in: out: inout: source sink:",
  doacross: "source: sink:",
  proc_bind: "close spread primary",
  bind: "thread parallel teams",
  map: "to: from: tofrom: alloc:",
};
