library: PHP
language: php
types:
  php:
    methods:
      in_array: { guard: { test: member, of: arg0, with: arg1 } }
      array_search: { guard: { test: member, of: arg0, with: arg1 } }
      array_key_exists, key_exists: { guard: { test: member, of: arg0, with: arg1 } }
      array_merge, array_replace, array_merge_recursive, array_replace_recursive: { flows: "args -> return[...]" }
      array_values, array_reverse, array_slice, array_splice, iterator_to_array: { flows: "arg0[] -> return[]" }
      array_unique, array_diff, array_diff_key, array_intersect_key, array_change_key_case, get_object_vars:
        flows: "arg0 -> return[...]"
      # What is left was in the other array too.
      array_intersect: { flows: "arg1[] -> return[]", unless: { at: arg0, constant: true } }
      array_keys: { flows: "arg0[keys] -> return[]" }
      array_flip: { flows: ["arg0[keys] -> return[]", "arg0[] -> return[keys]"] }
      array_combine: { flows: ["arg0[] -> return[keys]", "arg1[] -> return[]"] }
      array_fill: { flows: "arg2 -> return[]" }
      array_fill_keys: { flows: ["arg0[] -> return[keys]", "arg1 -> return[]"] }
      array_column: { flows: "arg0[][arg1] -> return[]" }
      array_map: { flows: ["arg1[] -> arg0(0)", "arg2[] -> arg0(1)", "arg0() -> return[]"] }
      array_filter: { flows: ["arg0[] -> arg1(0)", "arg0 -> return[...]"] }
      array_reduce: { flows: ["arg0[] -> arg1(1)", "arg2 -> arg1(0)", "arg1() -> return"] }
      array_walk, array_walk_recursive: { flows: ["arg0[] -> arg1(0)", "arg0[keys] -> arg1(1)"] }
      array_push: { flows: "arg1+ -> arg0[+]" }
      array_unshift: { flows: "arg1+ -> arg0[]", operation: { name: reorder, of: arg0 } }
      array_pop: { operation: { name: take_last, of: arg0 } }
      array_shift: { operation: { name: take_first, of: arg0 } }
      current, reset, end, next, prev, array_first, array_last: { flows: "arg0[] -> return" }
      key, array_key_first, array_key_last, array_rand: { flows: "arg0[keys] -> return" }
      sort, rsort, usort, shuffle: { operation: { name: reorder, of: arg0 } }
  SplStack, SplQueue, SplDoublyLinkedList, ArrayObject, ArrayIterator:
    call: { flows: "arg0 -> return[...]" }
    methods:
      push, enqueue, append: { flows: "arg0 -> this[+]" }
      pop, dequeue, shift, top, current: { flows: "this[] -> return" }
      offsetSet: { flows: "arg1 -> this[arg0]" }
      offsetGet: { flows: "this[arg0] -> return" }
