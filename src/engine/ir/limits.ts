// Every limit of the engine. They count steps and sizes, never time, so a result does not depend on load.

export const limits = {
  /** A larger file is skipped unread. */
  fileBytes: 5 * 1024 * 1024,
  /** Source is held in memory for the whole scan. Files past this sum are skipped. */
  bytesPerScan: 1024 * 1024 * 1024,
  /** What the analysis needs of the heap for each byte of lowered code. Like `heapShare`, this depends on the machine. */
  heapPerLoweredByte: 6,
  /** The cache folder drops its least recently used files past either bound. A repo takes two, and two a language. */
  cacheBytes: 1024 * 1024 * 1024,
  cacheFiles: 2048,

  /** Statements and expressions inside one another. Deeper code is left out and the file is reported as partial. */
  nestingDepth: 400,
  /** A file that lowers to more is skipped. Five megabytes of ordinary code give about a million. */
  instructionsPerFile: 2_000_000,
  /** Work on one function's SSA form, for each of its instructions and at least. Past it, its variables stay in cells. */
  ssaStepsPerInstruction: 20,
  ssaStepsPerFunction: 500_000,
  /** Values that a check looks at, on its way back to what something is made of or forward to its uses. */
  valuesPerCheck: 5_000,
  /** What the checks are charged for judging the speed of one regular expression. */
  stepsPerPattern: 100_000,

  /** What one value may stand for. The rest becomes "unknown", and a call that depends on that is reported. */
  identitiesPerValue: 1024,
  /** Past this many, a value's further objects of plain data become one of unknown content, and its givens merge. */
  plainObjectsPerValue: 12,
  /**
   * The steps that a phase usually takes: so many for the unit, and more for each of its instructions. Each time that
   * a phase doubles them, its strain rises by one and it works more coarsely, so that one tangle does not starve the rest.
   */
  usualSteps: 1_000_000,
  usualStepsPerInstruction: 6,
  /** The strain at which a phase ends with what it has. */
  strain: 4,
  /** The analysis ends with what it has when this share of the heap is in use. */
  heapShare: 0.8,
  /**
   * How far a function's callers are kept apart. Past these they share one answer, which is coarser and loses nothing:
   * fields below a parameter; copies of a copy of a returned object, and of a returned closure; and the instructions
   * of one copied closure and of all.
   */
  givenDepth: 3,
  copyDepth: 2,
  closureGenerations: 4,
  copiedClosureSize: 400,
  copiedInstructions: 400_000,
  /** The classes above one that it inherits from, nearest first. */
  ancestorsPerClass: 512,
  /** A method is guessed by its name alone only when this few classes declare it. */
  methodsPerGuessedName: 2,
  /** The methods of an object that a computed name may mean. */
  methodsPerComputedName: 48,
  /** Steps back through definitions when looking for a constant, and the alternatives kept. */
  constantDepth: 16,
  constantsPerValue: 16,
  /** Characters of literal text kept for a built string. */
  templateLength: 400,

  /** Fields below a parameter or source. Deeper ones fold into their parent. */
  fieldDepth: 4,
  /**
   * Origins in one value, and known keys in one object. More fold into their parents or the any-key slot; before
   * that, all but two globals and two stored values give way.
   */
  originsPerValue: 16,
  keysPerObject: 128,
  /** Globals that a value is known to be one of. Past them it may be any, which gives flows of low confidence. */
  globalsPerValue: 32,
  /** Fields and origins in a summary, past which it describes only its outermost objects. */
  weightOfSummary: 96,
  /** Past this even then, it tells only which inputs end up under which fields; and past it again, in which inputs. */
  weightOfOutline: 128,
  /** New objects that a summary describes one by one. */
  objectsPerSummary: 24,
  objectsPerSummaryValue: 4,
  /** Inputs that a summary says are written to. Writes to the most deeply nested fold into the fields above them. */
  writesPerSummary: 12,
  /** Origins in a summary's writes to shared state. Past them, the order of those writes is no longer followed. */
  sharedWritesPerSummary: 12,
  /** Sinks that a summary lists one by one. */
  unbundledHits: 8,
  /** Fields of one input that a summary ties sinks to. Past them, the deepest fold into their parents. */
  bundlesPerInput: 48,
  factsPerPath: 32,
  /** A call with more targets than this does not keep their effects apart. */
  fewTargets: 8,
  /** Functions and classes that a value is exactly known to be. Past them, value resolution says what it is. */
  typesPerValue: 128,
  /** Passes over a function with loops, and over a group of functions that call each other. */
  loopPasses: 24,
  recursionRounds: 16,
  /** The passes over loops that may still tell new fields apart. */
  exactLoopPasses: 4,
  /** Summaries that are computed while another is, because only that one's values showed the call. */
  summariesAtOnce: 64,
  /** A function that took up to this many steps is summarised again for known constant, function and class arguments. */
  specialisedSteps: 3_000,
  specialisationsPerFunction: 24,
  specialisationDepth: 8,
  /** What each call costs before anything is passed, so that steps are about equal in time. */
  stepsPerCall: 8,
  /** Work on one function, and a quarter of it for each step of strain. Past it the function passes taint through and its file is reported as partial. */
  stepsPerFunction: 500_000,
  /** The same for a function with no source or sink in or below it, which then loses nothing. */
  stepsPerInertFunction: 10_000,
  /** Work on a group of functions that call each other, past which it gets no further round. */
  stepsPerGroup: 1_000_000,

  /**
   * The access map follows calls this deep, into so many targets each, and runs a function for so many sets of
   * arguments. It keeps so many queries and tests of one function.
   */
  accessDepth: 10,
  accessTargets: 3,
  accessRunsPerFunction: 16,
  accessEvents: 96,
  /** Calls in a row that it follows though they are given nothing of the request's. */
  accessIdleDepth: 3,

  /** Ways that are kept from stored values, replies or shared state to one sink. */
  weakFlowsPerSink: 4,
  flowsPerSink: 32,
  routesPerFinding: 20,
  stepsPerFlow: 60,
  /** Prefixes for one router, and routers mounted inside one another. */
  mountsPerRouter: 16,
} as const;
