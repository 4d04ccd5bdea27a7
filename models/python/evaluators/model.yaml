library: Pillow, pandas, NumExpr and SymPy
language: python
advice:
  code_injection: These expression languages can run Python. Build the expression from a fixed list of operations.
types:
  PIL.ImageMath:
    methods:
      eval, unsafe_eval: &evaluates { sink: { kind: code_injection, at: arg0|expr=, depth: own } }
  numexpr:
    methods:
      evaluate: *evaluates
  sympy, sympy.parsing.sympy_parser:
    methods:
      sympify, parse_expr, simplify: *evaluates
  pandas:
    methods:
      eval: *evaluates
      read_csv, read_excel, read_json, read_parquet: { returns: pandas.DataFrame }
  pandas.DataFrame:
    methods:
      eval, query: *evaluates
