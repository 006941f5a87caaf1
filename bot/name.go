package bot

// MaxName is the most characters in the name of a campaign, character or the like.
const MaxName = 60

// CheckName refuses a name that is unusable, or that a record other than self
// has. A secret record's name stays free, since a refusal would betray it.
func (k Kind[R]) CheckName(tx *Tx, name string, self ID) error {
	if Fold(name) == "" || len([]rune(name)) > MaxName {
		return Refuse("A name needs 1 to %d characters.", MaxName)
	}
	for _, l := range k.List(tx, Query{Name: name, Visible: true}) {
		if l.ID != self {
			return Refuse("There is already a %s called %s. Choose another name.", k.kind.name, Escape(l.Name))
		}
	}
	return nil
}

// NameField binds the name of the record self, under [Kind.CheckName].
func (k Kind[R]) NameField(tx *Tx, help string, name *string, self ID) Field {
	return Field{Name: "name", Help: help, Get: func() string { return *name }, Set: func(text string) error {
		*name = text
		return k.CheckName(tx, text, self)
	}}
}

// ValidateName refuses a name that nobody could have typed, as from a file.
func ValidateName(name string) error {
	if name == "" || name != Clean(name, false) || len([]rune(name)) > MaxName {
		return Refuse("%s is not a name of 1 to %d plain characters.", Quote(name), MaxName)
	}
	return nil
}
