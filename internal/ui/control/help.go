package control

// Help explains a game or a variant, which is spelled as /help's option spells it: in a
// menu's entry, or in a button's second argument.
const Help = "help"
