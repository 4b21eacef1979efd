/** What the entry points of libomp do, by their names after "__kmpc_" and without a suffix for the integer type. */
const entryPoints: Record<string, string> = {
  fork_call:
    "Starts a team, has each of its threads call the outlined function with the shared variables, and waits for them all.",
  fork_teams: "Starts a league of teams, whose first threads each call the outlined function.",
  push_num_threads: "Sets the size of the team that the next fork starts.",
  push_num_teams: "Sets how many teams the next teams region starts, and their thread limit.",
  push_proc_bind: "Sets where the next team's threads are placed.",
  serialized_parallel: "Enters a parallel region with a team of one, as when its if clause is false.",
  end_serialized_parallel: "Leaves a parallel region that ran on one thread.",
  global_thread_num:
    "Gives the runtime's own number for this thread, which most other calls take. It is not omp_get_thread_num.",
  barrier:
    "Waits until every thread of the team has arrived and the team's tasks are done. What came before is then visible to all.",
  cancel_barrier: "A barrier that also reports whether the region was cancelled.",
  cancel: "Asks for the enclosing construct to be cancelled, and says whether this thread should leave it.",
  cancellationpoint: "Says whether the enclosing construct was cancelled, so that this thread should leave it.",
  flush: "A memory fence for the calling thread.",
  for_static_init:
    "Overwrites the loop's bounds with this thread's share of the iterations. It is plain arithmetic: no thread waits.",
  for_static_fini: "Marks the end of this thread's share of a static loop. The barrier, if any, is a separate call.",
  dispatch_init: "Describes a loop whose chunks are handed out while it runs.",
  dispatch_next: "Takes the next chunk of the loop, and gives 0 when none is left.",
  dispatch_fini: "Ends an iteration of an ordered loop, which lets the next one have its turn.",
  dispatch_deinit: "Marks that this thread has left a dynamically scheduled loop.",
  single: "Gives 1 to the one thread that is to run the block, and 0 to the others.",
  end_single: "Ends a single block. The barrier, if any, is a separate call.",
  copyprivate: "Copies values from the thread that ran a single block to the rest of the team, which waits for them.",
  master: "Gives 1 to thread 0 of the team, and 0 to the others. Nobody waits.",
  end_master: "Ends a master block.",
  masked: "Gives 1 to the thread that the filter names, and 0 to the others. Nobody waits.",
  end_masked: "Ends a masked block.",
  critical: "Takes the lock that all critical sections of this name share, waiting for it if need be.",
  critical_with_hint: "Takes a critical section's lock, with a hint about how contended it is.",
  end_critical: "Releases a critical section's lock, which makes its writes visible to the next holder.",
  ordered: "Waits until all earlier iterations have passed their ordered block.",
  end_ordered: "Lets the next iteration enter its ordered block.",
  doacross_init: "Describes a loop nest whose iterations wait for one another.",
  doacross_wait: "Waits until the named iteration has posted.",
  doacross_post: "Announces that this iteration has produced what others wait for.",
  doacross_fini: "Ends a loop nest whose iterations wait for one another.",
  reduce:
    "Begins merging the private copies of a reduction. It gives 1 for “combine plainly”, 2 for “combine atomically” and 0 for “already done”.",
  reduce_nowait:
    "Begins merging a reduction without a barrier. It gives 1 for “combine plainly”, 2 for “combine atomically” and 0 for “already done”.",
  end_reduce: "Ends a reduction's merge, and waits for the team.",
  end_reduce_nowait: "Ends a reduction's merge without waiting.",
  threadprivate_cached: "Gives the address of this thread's copy of a threadprivate variable.",
  omp_task_alloc: "Allocates a task, with room for its private variables and the addresses of its shared ones.",
  omp_task: "Hands a task to the team. Any of its threads may run it, now or later.",
  omp_task_with_deps: "Hands a task to the team, to run once the earlier tasks that it depends on are done.",
  omp_task_begin_if0: "Begins a task that the calling thread runs at once, because its if clause is false.",
  omp_task_complete_if0: "Ends a task that was run at once.",
  omp_wait_deps: "Waits for the earlier tasks that the listed dependences name.",
  omp_taskwait_deps_51: "Waits for the earlier tasks that the listed dependences name.",
  omp_taskwait: "Waits for this task's children, but not for theirs.",
  omp_taskyield: "Lets this thread run another task before it goes on.",
  taskgroup: "Begins a group of tasks.",
  end_taskgroup: "Waits for every task created in the group, and for all their descendants.",
  taskloop: "Cuts a loop into tasks, each a copy of the given one with its own bounds.",
  taskred_init: "Registers the variables that a group's tasks reduce into.",
  task_reduction_get_th_data: "Gives the address of this thread's copy of a task reduction's variable.",
};

/** The routines that programs call themselves. */
export const routines: Record<string, string> = {
  omp_get_thread_num: "Gives this thread's number in its team, from 0.",
  omp_get_num_threads: "Gives the size of the current team, which is 1 outside a parallel region.",
  omp_get_max_threads: "Gives the size that the next team would have.",
  omp_set_num_threads: "Sets the size of later teams.",
  omp_in_parallel: "Says whether a team of more than one thread encloses the call.",
  omp_get_wtime: "Gives a time in seconds. Here the clock is simulated.",
  omp_init_lock: "Makes a lock ready for use, unlocked.",
  omp_set_lock: "Takes a lock, waiting while another thread holds it.",
  omp_unset_lock: "Releases a lock, which makes this thread's writes visible to the next holder.",
  omp_test_lock: "Takes a lock if it is free, and says whether it did.",
  omp_destroy_lock: "Ends the life of an unlocked lock.",
};

export function explainEntryPoint(name: string): string | undefined {
  const key = /^__kmpc_(\w+?)(_[48]u?)?$/.exec(name)?.[1];
  return key && Object.hasOwn(entryPoints, key) ? entryPoints[key] : undefined;
}
