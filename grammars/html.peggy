// HTML tokens. Each also ends at the end of the input, so nothing is read twice.

atTag
  = &("<" "/"? [a-zA-Z])

atText
  = !atTag &.

tag
  = &("<" [iInNsStTxX]) @rawTextElement
  / anyTag

anyTag
  = $("<" "/"? [^\t\n\f\r />]+ attribute* tagGap ">"?) { return range(); }

attribute
  = tagGap [^\t\n\f\r />] [^\t\n\f\r />=]* (equalsSign attributeValue)?

attributeValue
  = '"' [^"]* '"'?
  / "'" [^']* "'"?
  / [^\t\n\f\r >]*

text
  = someText?

someText
  = ($[^<]+ / comment / !atTag "<")+

blank
  = (@(blanks @comment)* blanks (atTag / !.))?

comment
  = $("<!--" (">" / "->" / ([^-]+ / !commentEnd "-")* commentEnd?)) { return range(); }
  / $("<" ([!?] / "/" ![a-zA-Z]) [^>]* ">"?) { return range(); }

commentEnd
  = "--" "!"? ">"

// What these elements hold is text, whatever it looks like.
rawTextElement
  = &("<script"i tagNameEnd) @anyTag $scriptText
  / &("<style"i tagNameEnd) @anyTag $([^<]+ / !("</style"i tagNameEnd) "<")*
  / &("<noscript"i tagNameEnd) @anyTag $([^<]+ / !("</noscript"i tagNameEnd) "<")*
  / &("<iframe"i tagNameEnd) @anyTag $([^<]+ / !("</iframe"i tagNameEnd) "<")*
  / &("<textarea"i tagNameEnd) @anyTag $([^<]+ / !("</textarea"i tagNameEnd) "<")*
  / &("<noembed"i tagNameEnd) @anyTag $([^<]+ / !("</noembed"i tagNameEnd) "<")*
  / &("<noframes"i tagNameEnd) @anyTag $([^<]+ / !("</noframes"i tagNameEnd) "<")*
  / &("<xmp"i tagNameEnd) @anyTag $([^<]+ / !("</xmp"i tagNameEnd) "<")*

// Inside <!-- --> a script may write another script, whose end tag is not its own.
scriptText
  = ([^<]+ / "<!" &"--" scriptComment / !scriptEnd "<")*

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
