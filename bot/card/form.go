package card

import "quickening/bot/text"

// Form is a pop-up of text fields.
type Form struct {
	Title  text.Text
	Fields []FormField // five at most
	Args   []Arg       // the options to carry through it
	ID     string      // set by the engine; a transport passes it to engine.Request.Press
}

// MaxFormText is the most that a field of a form holds, as [text.Length] counts.
const MaxFormText = 4000

// FormField fills one option.
type FormField struct {
	Option, Label, Value, Hint string
	Long, Optional             bool
	File                       bool // it takes a file, and not text
	Max                        int
}
