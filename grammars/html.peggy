// HTML tokens. Each also ends at the end of the input, so nothing is read twice.

// The &. here and below keeps the parser from reading past the end, which would make V8 slow it down for good.
bracket
  = &. @"<"

atTag
  = &(bracket "/"? [a-zA-Z])

atText
  = !atTag &.

tag
  = &("<" ([sS] [cCtT] / [nN] [oO] / [iI] [fF] / [tT] [eE] / [xX] [mM])) @rawTextElement
  / anyTag

anyTag
  = $("<" "/"? [^\t\n\f\r />]+ (">" / attribute* tagGap ">"?))

// The first form is only a quicker way to read the usual attribute.
attribute
  = " " [a-z-]+ '="' (!'"' @.)* '"'
  / tagGap [^\t\n\f\r />] [^\t\n\f\r />=]* (equalsSign attributeValue)?

attributeValue
  = '"' [^"]* '"'?
  / "'" [^']* "'"?
  / [^\t\n\f\r >]*

text
  = someText?

someText
  = $(plainText / &bracket (comment / !atTag "<"))+

// Peggy tests a literal more quickly than a class.
plainText
  = (&. !"<" @.)+

// No rule looks at these while it skips.
textOrEndTag
  = plainText
  / bracket "/" [a-z]+ ">"
  / !atTag someText

blank
  = $((blanks comment)* blanks (atTag / !.))?

comment
  = $("<!--" (">" / "->" / ([^-]+ / !commentEnd "-")* commentEnd?))
  / $("<" ([!?] / "/" ![a-zA-Z]) [^>]* ">"?)

commentEnd
  = "--" "!"? ">"

// What these elements hold is text, whatever it looks like.
rawTextElement
  = &("<script"i tagNameEnd) @anyTag $scriptText
  / &("<style"i tagNameEnd) @anyTag $(plainText / !("</style"i tagNameEnd) "<")*
  / &("<noscript"i tagNameEnd) @anyTag $(plainText / !("</noscript"i tagNameEnd) "<")*
  / &("<iframe"i tagNameEnd) @anyTag $(plainText / !("</iframe"i tagNameEnd) "<")*
  / &("<textarea"i tagNameEnd) @anyTag $(plainText / !("</textarea"i tagNameEnd) "<")*
  / &("<noembed"i tagNameEnd) @anyTag $(plainText / !("</noembed"i tagNameEnd) "<")*
  / &("<noframes"i tagNameEnd) @anyTag $(plainText / !("</noframes"i tagNameEnd) "<")*
  / &("<xmp"i tagNameEnd) @anyTag $(plainText / !("</xmp"i tagNameEnd) "<")*

// Inside <!-- --> a script may write another script, whose end tag is not its own.
scriptText
  = (plainText / "<!" &"--" scriptComment / !scriptEnd "<")*

scriptComment
  = ([^<-]+ / innerScript / !("-->" / scriptEnd) .)*

innerScript
  = "<script"i tagNameEnd ([^<-]+ / !("-->" / scriptEnd) .)* scriptEnd?

scriptEnd
  = "</script"i tagNameEnd

blanks = [\t\n\f\r ]*
tagGap = [\t\n\f\r /]*
tagNameEnd = ![^\t\n\f\r />]
attributeNameEnd = ![^\t\n\f\r />=]
equalsSign = blanks "=" blanks
quoteSign = ["']
doubleQuotedCharacter = [^"]
singleQuotedCharacter = [^']
unquotedCharacter = [^\t\n\f\r >]
doubleQuotedWord = [^"\t\n\f\r ]+
singleQuotedWord = [^'\t\n\f\r ]+
