// XQL, the XML Query Language of 1998, with $contains$ and unquoted text.
// The rules go from the loosest binding to the tightest. src/ontology/query/xql-syntax.ts describes the tree.

{{
const chain = (kind, head, tail) => tail.reduce((left, right) => ({ kind, left, right }), head);
}}

Query = _ @Or _

Or = head:And tail:(_ "$or$" _ @And)* { return chain("or", head, tail); }

And = head:Not tail:(_ "$and$" _ @Not)* { return chain("and", head, tail); }

Not
  = "$not$" _ of:Not { return { kind: "not", of }; }
  / Union

Union = head:Intersection tail:(_ ("$union$" / "|") _ @Intersection)* { return chain("union", head, tail); }

Intersection = head:Comparison tail:(_ "$intersect$" _ @Comparison)* { return chain("intersect", head, tail); }

Comparison
  = quantifier:$("$any$" / "$all$")? _ left:Operand test:(_ @Test)? {
      if (quantifier && !test) error(`${quantifier} needs a comparison after it.`);
      return test ? { kind: "comparison", all: quantifier === "$all$", left, ...test } : left;
    }

Test
  = "$contains$" _ right:(String / &"@" @Path / Unquoted) { return { operator: "contains", caseBlind: false, right }; }
  / operator:Operator _ right:(@Operand &OperandEnd / Unquoted) { return { ...operator, right }; }

Operator "an operator"
  = "$" blind:"i"? name:("eq" / "ne" / "lt" / "le" / "gt" / "ge") "$" {
      const operator = { eq: "=", ne: "!=", lt: "<", le: "<=", gt: ">", ge: ">=" }[name];
      return { operator, caseBlind: blind !== null };
    }
  / operator:("=" / "!=" / "<=" / ">=" / "<" / ">") { return { operator, caseBlind: false }; }

Operand = String / Number / Path

OperandEnd = _ ([\])|$] / !.)

Path
  = slash:Slash _ first:Step rest:LaterStep* { return { kind: "path", steps: [{ ...first, slash }, ...rest] }; }
  / first:Step rest:LaterStep* { return { kind: "path", steps: [{ ...first, slash: "" }, ...rest] }; }
  / "/" { return { kind: "path", steps: [{ slash: "/", term: { kind: "self" }, filters: [] }] }; }

LaterStep
  = _ slash:Slash _ step:Step { return { ...step, slash }; }
  / _ "!" _ term:Call { return { slash: "/", term, filters: [] }; }

Slash = "//" / "/"

Step = term:Term filters:(_ "[" _ @(Subscript / Or) _ "]")* { return { term, filters }; }

Term
  = "(" _ of:Or _ ")" { return { kind: "group", of }; }
  / ".." { return { kind: "parent" }; }
  / "." { return { kind: "self" }; }
  / "@" name:NameTest { return { kind: "attribute", name }; }
  / Call
  / name:NameTest { return { kind: "element", name }; }

Call = name:Name _ "(" _ argument:Or? _ ")" { return { kind: "call", name, argument }; }

Subscript = ranges:Range|1.., _ "," _| &(_ "]") { return { kind: "subscript", ranges }; }

Range = from:Integer to:(_ "$to$" _ @Integer)? { return { from, to: to ?? from }; }

NameTest "a name" = $((Name / "*") (":" (Name / "*"))?)

// Punctuation is left out, or a text in curly quotes would pass for a name.
Name "a name" = $([a-zA-Z_\u00c0-\u1fff\u2070-\uffff] [a-zA-Z0-9_.\u00b7\u00c0-\u1fff\u200c\u200d\u2070-\uffff-]*)

String "quoted text" = value:('"' @$[^"]* '"' / "'" @$[^']* "'") { return { kind: "string", value }; }

Unquoted "text" = value:$([^'"\u2018-\u201f=~<>\])$ \t\r\n] [^\])$ \t\r\n]*) { return { kind: "string", value }; }

Number "a number" = digits:$(Integer ("." [0-9]+)?) { return { kind: "number", digits }; }

Integer "a number" = "-"? [0-9]+ { return Number(text()); }

_ "white space" = [ \t\r\n]*
