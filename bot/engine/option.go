package engine

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"quickening/bot/text"
)

// Type is the type of an option.
type Type int

// The types of option, and the field types that declare them.
const (
	TextType    Type = iota // any string type
	NumberType              // int, or *int to tell 0 from absent
	FlagType                // bool or *bool
	UserType                // User
	RoleType                // Role
	ChannelType             // Channel
	FileType                // Upload
)

// User is a Discord user given as an option. Its ID is empty if none was.
type User struct{ ID, Name string }

// Role is the ID of a Discord role given as an option.
type Role string

// Channel is the ID of a Discord channel or category given as an option.
type Channel string

// Upload is a file given as an option. Its Data is nil if none was.
type Upload struct {
	Name string
	Data []byte
}

// Suggester is an option type that autocompletes. Suggest may only read. It
// finds the other options typed so far in tx.Arg. Any text may still be sent.
type Suggester interface {
	Suggest(tx *Tx, typed string) []text.Suggestion
}

// Prefiller is a Suggester whose option replaces a value. A form for it begins with that value.
type Prefiller interface {
	Current(tx *Tx) string
}

// Briefer is a Suggester whose option should not be chosen blind. The card that asks for it shows the Brief first.
type Briefer interface {
	Suggester
	Brief(tx *Tx) []text.Text
}

// Option is declared by a field of a command's arguments, or of a struct that
// they embed. Its name is the field's in snake case. These tags apply:
//
//	help:"…"       its description, 100 characters at most
//	is:"a,b"       any of required, gm (only GMs may give it), hidden (only buttons
//	               and forms give it), prose (many lines; kept out of the journal),
//	               ask (optional, but asked for when the command is tapped)
//	name:"…"       another name
//	min:"" max:""  bounds of a number; max is also a text's length or a file's bytes
//	choices:"a,b"  the only values allowed
type Option struct {
	Name, Help                  string
	Type                        Type
	Required, GM, Hidden, Prose bool
	Ask                         bool
	Min, Max                    int
	Choices                     []string
	Suggester                   Suggester // nil unless it autocompletes

	field []int
}

// The bounds of an option that names none.
const (
	defaultMaxText   = 200
	defaultMaxProse  = 4000
	defaultMaxNumber = 1_000_000_000
	defaultMaxFile   = 10 << 20
)

// optionsOf lists required options first, and those of embedded structs last.
func optionsOf(args reflect.Type) []Option {
	var options []Option
	for _, field := range reflect.VisibleFields(args) {
		if field.IsExported() && !field.Anonymous {
			options = append(options, optionOf(field))
		}
	}
	rank := func(o Option) int {
		if o.Required {
			return 0
		}
		return len(o.field)
	}
	slices.SortStableFunc(options, func(a, b Option) int { return rank(a) - rank(b) })
	return options
}

func optionOf(field reflect.StructField) Option {
	is := strings.Split(field.Tag.Get("is"), ",")
	o := Option{
		Name: cmp.Or(field.Tag.Get("name"), snake(field.Name)), Help: field.Tag.Get("help"),
		Type: typeOf(field), field: field.Index,
		Required: slices.Contains(is, "required"), GM: slices.Contains(is, "gm"),
		Hidden: slices.Contains(is, "hidden"), Prose: slices.Contains(is, "prose"), Ask: slices.Contains(is, "ask"),
	}
	if choices := field.Tag.Get("choices"); choices != "" {
		o.Choices = strings.Split(choices, ",")
	}
	o.Suggester, _ = reflect.Zero(field.Type).Interface().(Suggester)
	switch {
	case o.Type == NumberType:
		o.Min, o.Max = -defaultMaxNumber, defaultMaxNumber
	case o.Type == FileType:
		o.Max = defaultMaxFile
	case o.Prose:
		o.Max = defaultMaxProse
	default:
		o.Max = defaultMaxText
	}
	if n, err := strconv.Atoi(field.Tag.Get("min")); err == nil {
		o.Min = n
	}
	if n, err := strconv.Atoi(field.Tag.Get("max")); err == nil {
		o.Max = n
	}
	return o
}

func typeOf(field reflect.StructField) Type {
	switch field.Type {
	case reflect.TypeFor[User]():
		return UserType
	case reflect.TypeFor[Role]():
		return RoleType
	case reflect.TypeFor[Channel]():
		return ChannelType
	case reflect.TypeFor[Upload]():
		return FileType
	case reflect.TypeFor[int](), reflect.TypeFor[*int]():
		return NumberType
	case reflect.TypeFor[bool](), reflect.TypeFor[*bool]():
		return FlagType
	}
	if field.Type.Kind() != reflect.String {
		panic(fmt.Sprintf("bot: option %s has the unsupported type %s", field.Name, field.Type))
	}
	return TextType
}

// snake turns "RecordOnly" into "record_only" and "NPC" into "npc".
func snake(name string) string {
	var b strings.Builder
	for i, r := range name {
		if i > 0 && unicode.IsUpper(r) && unicode.IsLower(rune(name[i-1])) {
			b.WriteByte('_')
		}
		b.WriteRune(unicode.ToLower(r))
	}
	return b.String()
}
