#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable

kernel void old(volatile global int *i, volatile local uint *u, volatile global ulong *l, volatile global float *f) {
  atomic_add(i, 1); atomic_sub(u, 2); atomic_xchg(i, 3); atomic_xchg(f, 3.0f); atomic_inc(u); atomic_dec(i);
  atomic_cmpxchg(i, 4, 5); atomic_cmpxchg(u, 4, 5); atomic_min(i, 6); atomic_min(u, 6); atomic_max(i, 7); atomic_max(u, 7);
  atomic_and(i, 8); atomic_or(u, 9); atomic_xor(i, 10); atom_add(l, 11); atom_max(l, 12); atom_inc(l); atom_cmpxchg(l, 1, 2);
}

kernel void modern(global atomic_int *i, global atomic_uint *u, global atomic_long *l, global atomic_float *f,
                   global atomic_flag *flag, global int *out) {
  atomic_init(i, 1);
  *out++ = atomic_load(i); *out++ = atomic_load_explicit(u, memory_order_acquire);
  *out++ = atomic_load_explicit(f, memory_order_relaxed, memory_scope_work_group);
  atomic_store(u, 2); atomic_store_explicit(l, 3, memory_order_release, memory_scope_all_svm_devices);
  atomic_exchange(f, 4); atomic_exchange_explicit(i, 5, memory_order_acq_rel);
  atomic_fetch_add(i, 1); atomic_fetch_add_explicit(u, 1, memory_order_relaxed, memory_scope_device);
  atomic_fetch_sub(l, 1); atomic_fetch_or(i, 1); atomic_fetch_xor(u, 1); atomic_fetch_and(i, 1);
  atomic_fetch_min(i, 1); atomic_fetch_min(u, 1); atomic_fetch_max_explicit(u, 1, memory_order_relaxed);
  *out++ = atomic_flag_test_and_set(flag); atomic_flag_clear_explicit(flag, memory_order_release);
  int expected = 6;
  *out++ = atomic_compare_exchange_strong(i, &expected, 7);
  *out++ = atomic_compare_exchange_weak_explicit(i, &expected, 8, memory_order_acq_rel, memory_order_relaxed, memory_scope_work_group);
  *out++ = atomic_compare_exchange_strong_explicit(u, (global uint *)out, 9, memory_order_seq_cst, memory_order_acquire);
}

kernel void computed(global atomic_int *i, memory_order order, memory_scope scope, uint flags) {
  atomic_fetch_add_explicit(i, 1, order, scope);
}
