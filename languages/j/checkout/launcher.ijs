NB. Runs the source. After an error, or at its end, J itself would go on to run the input as code.
NB. It is run once J has started, since inside J's own verbs `=.` would define a local name.

ARGV_z_ =: (<<<1) { ARGV_z_
9!:27 '2!:55 (0:@(0!:0) :: (1:@(1!:2&5)@(13!:12)@(0&$))) 1 { ARGV'
9!:29 ] 1
