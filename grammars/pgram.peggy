// The .pgram notation. docs/grammar.md explains it, and src/grammar/print.ts writes it.

{
  const declared = new Set();
  const captured = new Map();

  function capture(field) {
    captured.set(field, location());
    return field;
  }
}

File
  = "\uFEFF"? Gap? _ "pagegram"i __ Version rules:(__ "strict"i Gap @Strict / Gap @General)
    empty:(EmptyWhen @Text EndOfRule)*
    baseline:Baseline? _ Comment? !.
    { return { ...rules, ...(empty.length > 0 && { empty }), ...(baseline && { baseline }) }; }

Version "a format version"
  = digits:$("0"* [1-9] [0-9]*) {
      if (Number(digits) > options.version) {
        error(`This is format ${digits}, and this pagegram reads formats up to ${options.version}. Upgrade pagegram.`);
      }
    }

// A general grammar

General
  = topSkip:(SkipTo @Path EndOfRule)?
    _ "item"i __ item:Item EndOfRule
    fields:Field+
    trash:(_ "trash"i __ @Path EndOfRule)*
    next:(_ "next"i __ @Readings)?
    { return { kind: "general", topSkip: topSkip ?? [], item, fields, trash, next: next ?? [] }; }

Item
  = "page"i { return { path: [], run: false }; }
  / run:("run"i _)? path:Path { return { path, run: run !== null }; }

Field
  = type:FieldType _ readings:Readings { return { ...type, readings }; }

Readings
  = (@Reading EndOfRule)|1.., _ "or"i !NameCharacter _|

Reading
  = "run"i __ take:TextTake cuts:Cut* { return { from: "run", path: [], take, cuts }; }
  / from:(@$("above"i / "page"i) _ &[<>+])? path:(@Path _)? pick:("pick"i __ @Position __)? take:Take cuts:Cut*
    { return { from: from?.toLowerCase() ?? "item", path: path ?? [], ...(pick && { pick }), take, cuts }; }

Take
  = TextTake
  / "next"i __ "text"i { return "next text"; }
  / "html"i { return "html"; }
  / "@" name:AttributeName { return `@${name}`; }

TextTake
  = "text"i { return "text"; }
  / "own"i __ "text"i { return "own text"; }

Cut
  = _ kind:("after"i / "before"i / "from"i / "through"i / "find"i) optional:"?"? _ last:("last"i _)? pattern:Text
    { return { kind: kind.toLowerCase(), pattern, ...(last && { last: true }), ...(optional && { optional: true }) }; }
  / _ "split"i _ pattern:Text { return { kind: "split", pattern }; }
  / _ kind:("decoded"i / "link"i) { return { kind: kind.toLowerCase() }; }

Path
  = Step|1.., _|

Step
  = axis:Axis _ landmark:TagTest filters:(_ @Filter)* { return { axis, landmark, filters }; }

Axis
  = ">" { return "child"; }
  / "+" { return "next"; }
  / "" { return "inside"; }

Filter
  = "nth"i __ position:Position { return { kind: "nth", position }; }
  / kind:("says"i / "follows"i / "under"i) _ label:Text { return { kind: kind.toLowerCase(), label }; }
  / kind:("has"i / "lacks"i) _ "(" _ path:Path _ ")" { return { kind: kind.toLowerCase(), path }; }

TagTest
  = "<" _ name:TagName attributes:(_ @AttributeTest)* _ ">" { return { name, attributes }; }

AttributeTest
  = "." value:Word stem:"*"? {
      if (/[\t\n\f\r ]/.test(value)) error("A class holds no space. Write each class with its own dot.");
      return { attribute: "class", match: stem ? "stem" : "word", value };
    }
  / "#" value:Word prefix:"*"? { return { attribute: "id", match: prefix ? "prefix" : "equals", value }; }
  / "[" _ attribute:AttributeName _ test:(@Comparison _ @Word _)? "]"
    { return test ? { attribute, match: test[0], value: test[1] } : { attribute, match: "present" }; }

Comparison
  = "=" { return "equals"; }
  / "^=" { return "prefix"; }
  / "*=" { return "contains"; }

// A strict grammar

Strict
  = topSkip:(SkipTo @Token|1.., _| EndOfRule)?
    _ "item"i __ item:StrictItem EndOfRule
    fields:(@FieldType EndOfRule)+
    trash:(_ "trash"i __ @Part|1.., _| EndOfRule)?
    {
      for (const [field, place] of captured) {
        if (!declared.has(field)) error(`The field ${JSON.stringify(field)} needs a line of its own below the item.`, place);
      }
      return { kind: "strict", topSkip: topSkip ?? [], item, fields, trash: trash ?? [] };
    }

StrictItem
  = parts:Part|1.., _| {
      if (parts.every((part) => part.tokens)) error("An item needs a token outside all brackets, or it could be empty.");
      return parts;
    }

Part
  = Token
  / "[" _ tokens:Token|1.., _| _ "]" { return { kind: "optional", tokens }; }
  / "(" _ tokens:Token|1.., _| _ ")*" { return { kind: "repeated", tokens }; }

Token
  = "</" name:TagName _ ">" { return { kind: "end", name }; }
  / "<" name:TagName captures:(__ @Capture)* _ ">" { return { kind: "start", name, captures }; }
  / field:Name "=text"i { return { kind: "text", field: capture(field) }; }
  / "text"i { return { kind: "text" }; }

Capture
  = field:Name "=@" attribute:AttributeName { return { field: capture(field), attribute }; }

// The drift baseline

Baseline
  = DriftBaseline EndOfRule
    fields:(_ "field"i __ @FieldBaseline EndOfRule)*
    _ "items"i items:Count __ "tags"i tags:Count __ "text"i characters:Count EndOfRule
    _ "item"i item:(__ @ItemToken)* EndOfRule
    _ "cues"i cues:Hash* EndOfRule
    _ "markup"i markup:Hash* EndOfRule
    _ "frame"i frame:Frame EndOfRule
    next:(_ "next"i @Hash EndOfRule)?
    { return { items, size: { tags, text: characters }, item, cues, markup, frame, ...(next && { next }), fields }; }

Frame
  = signs:(__ @Sign)* __ "text"i characters:Count __ "lookalikes"i lookalikes:Count __ "marks"i marks:Hash*
    { return { marks, lookalikes, text: characters, signs }; }

FieldBaseline
  = name:Name __ "filled"i filled:Percentage values:ValueBaseline?
    form:(__ "like"i __ @Text)? at:(__ "at"i @Count)? __ "rule"i rule:Hash cues:(__ "cues"i @Hash+)?
    { return { name, filled, ...(values && { values }), ...(form && { form }), ...(at && { at }), rule, cues: cues ?? [] }; }

ValueBaseline
  = __ "distinct"i distinct:Percentage __ "length"i least:Count ".." most:Digits shapes:(__ @Shape @Percentage)+
    { return { distinct, length: [least, most], shapes: Object.fromEntries(shapes) }; }

Shape
  = ("link"i / "money"i / "date"i / "number"i / "mixed"i / "words"i) { return text().toLowerCase(); }

Sign
  = ("closed"i / "password"i / "refusal"i / "loading"i / "nothing"i) { return text().toLowerCase(); }

ItemToken
  = "<" @TagName ">"
  / "text"i { return ""; }

Hash "a hash of four characters"
  = __ hash:$[0-9a-zA-Z]|4| { return hash.toLowerCase(); }

Percentage
  = share:Count _ "%" { return share <= 100 ? share : error("A percentage is at most 100."); }

Count
  = __ @Digits

Digits "a number"
  = [0-9]|1..9| { return Number(text()); }

// What both kinds of grammar share

// Each has two words, so that "empty" and "drift" can still name fields.
EmptyWhen
  = _ "empty"i __ "when"i _

DriftBaseline
  = _ "drift"i __ "baseline"i

SkipTo
  = _ "skip"i __ "to"i __

FieldType
  = !EmptyWhen !DriftBaseline _ !Keyword name:Name sign:[?*]? {
      if (declared.has(name)) error(`There is already a field named ${JSON.stringify(name)}.`);
      declared.add(name);
      return { name, count: sign === "?" ? "optional" : sign === "*" ? "list" : "one" };
    }

Keyword
  = ("skip"i / "item"i / "trash"i / "next"i / "or"i) !NameCharacter

Name "a field name"
  = Word

Word "a name"
  = $NameCharacter+
  / Text

NameCharacter
  = [\p{L}\p{N}_-]u

TagName
  = name:($([a-zA-Z] [a-zA-Z0-9:_-]*) / Text) {
      if (!/^[a-z][^\t\n\f\r />]*$/i.test(name)) error("No tag can have this name.");
      return name.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
    }

AttributeName "an attribute name"
  = name:$([a-zA-Z_:] [a-zA-Z0-9:._-]*) { return name.toLowerCase(); }

Position "a position such as 2 or -1"
  = "-"? [1-9] [0-9]|..5| { return Number(text()); }

Text "quoted text"
  = '"' ([^"\\\0-\x1F] / "\\" (["\\/bfnrt] / "u" [0-9a-fA-F]|4|))+ '"' { return JSON.parse(text()); }

EndOfRule
  = Gap
  / _ Comment? &EndOfFile

EndOfFile "the end of the file"
  = !.

Gap "the end of the line"
  = (_ Comment? ("\r\n" / "\n" / "\r"))+

Comment "a comment"
  = "#" [^\r\n]* { options.onComment(offset()); }

__ "a space"
  = [ \t\u00A0]+

_ "a space"
  = [ \t\u00A0]*
