library: Go
language: go
types:
  slices, golang.org/x/exp/slices, github.com/samber/lo:
    methods:
      Contains: { guard: { test: member, of: arg1, with: arg0 } }
      Index, IndexOf: { guard: { test: member, of: arg1, with: arg0, passes: index } }
      Clone, Compact, Clip, Grow, Collect, Sorted, Values, Delete, Uniq: { flows: "arg0[] -> return[]" }
      Concat: { flows: "args[] -> return[]" }
      Insert: { flows: ["arg0[] -> return[]", "arg2+ -> return[]"] }
      DeleteFunc, Filter: { flows: ["arg0[] -> return[]", "arg0[] -> arg1(0)"] }
      Map: { flows: ["arg0[] -> arg1(0)", "arg1() -> return[]"] }
      ContainsFunc, IndexFunc, ForEach: { flows: "arg0[] -> arg1(0)" }
      Sort, SortFunc, SortStableFunc, Reverse: { operation: { name: reorder, of: arg0 } }
      ToPtr, FromPtr: { flows: arg0 -> return }
  sort:
    methods:
      Strings, Slice, SliceStable, Sort: { operation: { name: reorder, of: arg0 } }
  maps, golang.org/x/exp/maps:
    methods:
      Clone, Collect, All: { flows: "arg0 -> return[...]" }
      Copy: { flows: "arg1 -> arg0[...]" }
      Keys: { flows: "arg0[keys] -> return[]" }
      Values: { flows: "arg0[] -> return[]" }
  cmp:
    methods:
      Or: { flows: args -> return }
  sync.Map:
    methods:
      Store, Swap: { flows: "arg1 -> this[arg0]" }
      Load, LoadAndDelete: { flows: "this[arg0] -> return" }
      LoadOrStore: { flows: ["arg1 -> this[arg0]", "this[arg0] -> return"] }
      Range: { flows: ["this[keys] -> arg0(0)", "this[] -> arg0(1)"] }
  sync/atomic.Value, sync/atomic.Pointer:
    methods:
      Store, Swap: { flows: arg0 -> this.value }
      Load: { flows: this.value -> return }
  container/list:
    methods:
      New: { returns: container/list.List }
  container/list.List:
    methods:
      PushBack, PushFront, InsertAfter, InsertBefore: { flows: "arg0 -> this[+]" }
      Front, Back: { flows: "this[] -> return.Value" }
