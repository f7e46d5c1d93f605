NB. Loads function.ijs, finds its verb, and calls it for each request; see docs/harnesses.md.
NB.
NB. The source runs in the locale `base`, which sees none of these names.

cocurrent 'judge'
Folder =: ({.~ i:&'/') 1 {:: ARGV
variable =: 3 : '> (0 -: value) { (value =. 2!:5 y) ; '''''
has =: +./@E.
list =: '[' , ']' ,~ }.@;@:(','&,&.>)

NB. The text of a JSON string, in UTF-8.
unescape =: 3 : 0
text =. 0 $ 0
while. # y do.
  if. '\' ~: {. y do. y =. (# plain) }. y [ text =. text , 3 u: 7 u: plain =. y {.~ y i. '\'
  elseif. 'u' = 1 { y do. y =. 6 }. y [ text =. text , 0 ". '16b' , 2 }. 6 {. y
  elseif. do. y =. 2 }. y [ text =. text , ('btnfr' i. 1 { y) { 8 9 10 12 13 , 3 u: 1 { y
  end.
end.
, 8 u: 4 u: text
)

NB. The items of a JSON list, each as its text in a box.
items =: 3 : 0
if. 2 = # y do. 0 $ a: return. end.
escapes =. y = '\'
is_escaped =. |.!.0 ] 2 | count - >./\ (-. escapes) * count =. +/\ escapes
outside =. -. ~:/\ (y = '"') > is_escaped
depth =. +/\ outside * (y e. '[{') - y e. ']}'
(1 , }. }: outside *. (depth = 1) *. y e. ',:') <;._1 }: y
)

NB. A value in the forms that x names. Lists become arrays where their items are of one shape.
from_json =: 4 : 0
select. {. y
case. '"' do. unescape }. }: y
case. '{' do. _2 ]\ x&from_json&.> items y
case. '[' do.
  parts =. x&from_json&.> items y
  if. 0 = # parts do. i. 0 return. end.
  are_text =. 2 = 3!:0&> parts
  are_alike =. (1 = # ~. $&.> parts) *. 1 = # ~. are_text ,. L.&> parts
  if. -. '[' e. }. y do.
    if. (2 = # parts) *. ('complex' has x) > +./ are_text do. j./ > parts return. end.
    if. (2 = # parts) *. ('fraction' has x) > +./ are_text do. %/ x: > parts return. end.
  end.
  if. ('boxes' has x) *. '[' e. }. y do. parts return. end.
  if. are_alike *. ('rows' has x) >: +./ are_text do. > parts else. parts end.
case. 't' do. 1
case. 'f' do. 0
case. 'n' do. i. 0
case. do. ". ('+' -.~ '_' (I. y = '-')} y) , 'x' #~ (*./ y e. '-0123456789') *. (18 < # y) +. 'extended' has x
end.
)

quoted =: 3 : 0
escape =. ('\u00' , '0123456789abcdef' {~ 16 16 #: 3&u:)^:(e.&('"\' , 32 {. a.))
'"' , (; escape&.> <"0 , 8 u: , y) , '"'
)

decimal =: 3 : 0
if. _ = | y do. ('-' #~ y < 0) , 'Infinity' return. end.
'-' (I. digits = '_')} digits =. ":!.17 y
)

as_json =: 3 : 0
kind =. 3!:0 y
if. (kind e. 2 131072 262144) *. 2 > # $ y do. quoted y
elseif. # $ y do. list <@as_json"_1 y
elseif. kind = 32 do. as_json > y
elseif. y ~: + y do. quoted (decimal 9 o. y) , ((('+' #~ 0 < ]) , decimal) 11 o. y) , 'i'
elseif. kind = 16 do. decimal 9 o. y
elseif. (kind = 128) *. y ~: <. y do. if. Fractions do. quoted ; (decimal&.> 2 x: y) ,&.> '/' ; '' else. decimal _1 x: y end.
elseif. do. decimal y
end.
)

answer =: 3 : 0
'given forms' =. 2 {. items y
arguments =. (items forms) from_json&.> items given
select. # arguments
case. 0 do. result =. call ''
case. 1 do. result =. call > {. arguments
case. 2 do. result =. (> {. arguments) call > {: arguments
case. do. '{"refused":"a verb takes one or two arguments"}' return.
end.
NB. What prints and gives nothing back ends with an empty table.
if. 0 0 -: $ result do. '{}' return. end.
truthy =. > (-. 0 -: {. , result) { 'false' ; 'true'
'{"returned":' , (as_json result) , ',"truthy":' , truthy , ',"data":true}'
)

NB. The next request, or nothing once there are no more. J's own reads wait for the end of a file.
receive =: 3 : 0
whilst. (count > 0) *. LF ~: {: y do.
  'count piece' =. 0 2 { ((unxlib 'c') , ' read x i *c x') 15!:0 ] 3 ; (65536 # ' ') ; 65536
  y =. y , (0 >. count) {. piece
end.
}: y
)

send =: 3 : '(y , LF) 1!:3 <''/dev/fd/4'''

NB. A script, with the name `anonymous` given to its last line if that is a bare expression.
named =: 3 : 0
lines =. (#~ *@#@(-.&' ')&>) <;._2 (y -. CR) , LF
words =. ;: :: (a:"_) > {: a: , lines
is_bare =. -. ((1 { 2 {. words) e. '=:' ; '=.') +. ({. words) e. a: , ')' ; '}}'
if. is_bare do. lines =. (}: lines) , < 'anonymous =: ' , > {: lines end.
; ,&LF&.> lines
)

verbs_among =: (#~ 3 = 4!:0)@:(,&'_base_'&.>)

serve =: 3 : 0
name =. variable 'JUDGE_FUNCTION'
Fractions =: * # variable 'JUDGE_FRACTIONS'
found =. verbs_among ((0 = # name) # <'anonymous') , <;._1 ' ' , variable 'JUDGE_RANKING'
if. 0 = # found do. send '{"missing":"the source defines no verb' , ((* # name) # ' named ' , name) , '"}' return. end.
". 'call =: ' , > {. found
if. # driver =. variable 'JUDGE_DRIVER' do.
  ". 'f_driver_ =: ' , > {. found
  try. script_driver_ named driver catch. send '{"driver":' , (quoted 13!:12 '') , '}' return. end.
  if. 3 ~: 4!:0 <'anonymous_driver_' do. send '{"driver":"it is no function"}' return. end.
  call =: anonymous_driver_
end.
send '{}'
while. # request =. receive '' do.
  try. reply =. answer request catch. reply =. '{"raised":true}' [ (13!:12 '') 1!:2 ] 5 end.
  send reply
end.
)

script_driver_ =: 0!:100
cocurrent 'base'
0!:100 named_judge_ 1!:1 < Folder_judge_ , '/function.ijs'
serve_judge_ ''
