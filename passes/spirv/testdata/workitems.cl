#pragma OPENCL EXTENSION cl_khr_subgroups : enable

kernel void ids(global size_t *out, uint d) {
  *out++ = get_global_id(0); *out++ = get_local_id(1); *out++ = get_group_id(d); *out++ = get_global_size(2);
  *out++ = get_local_size(0); *out++ = get_num_groups(1); *out++ = get_global_offset(0); *out++ = get_work_dim();
  *out++ = get_enqueued_local_size(0); *out++ = get_global_linear_id(); *out++ = get_local_linear_id();
  *out++ = get_sub_group_size(); *out++ = get_max_sub_group_size(); *out++ = get_num_sub_groups();
  *out++ = get_enqueued_num_sub_groups(); *out++ = get_sub_group_id(); *out++ = get_sub_group_local_id();
}

kernel void barriers(void) {
  barrier(0); barrier(CLK_LOCAL_MEM_FENCE); barrier(CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE);
  work_group_barrier(CLK_IMAGE_MEM_FENCE); work_group_barrier(CLK_GLOBAL_MEM_FENCE, memory_scope_device);
  sub_group_barrier(CLK_LOCAL_MEM_FENCE); sub_group_barrier(CLK_GLOBAL_MEM_FENCE, memory_scope_all_svm_devices);
  mem_fence(CLK_LOCAL_MEM_FENCE); read_mem_fence(CLK_GLOBAL_MEM_FENCE); write_mem_fence(CLK_GLOBAL_MEM_FENCE); mem_fence(0);
  atomic_work_item_fence(CLK_LOCAL_MEM_FENCE, memory_order_release, memory_scope_work_item);
  atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_seq_cst, memory_scope_sub_group);
}
