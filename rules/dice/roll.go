package dice

import (
	"fmt"
	"strconv"
	"strings"
)

// Mod is a number added to a roll, with its source where a reader needs it.
type Mod struct {
	N   int    `json:"n"`
	Why string `json:"why,omitempty"`
}

// Roll is a thrown Spec and the whole sum behind its total.
type Roll struct {
	Spec  Spec  `json:"dice"`
	Faces []int `json:"faces"`
	Mods  []Mod `json:"mods,omitempty"`
	Total int   `json:"total"`
}

// Natural returns the sum of the faces alone.
func (r Roll) Natural() int {
	sum := 0
	for _, face := range r.Faces {
		sum += face
	}
	return sum
}

// With returns r with one more modifier.
func (r Roll) With(m Mod) Roll {
	if m.N != 0 {
		r.Mods = append(r.Mods[:len(r.Mods):len(r.Mods)], m)
		r.Total += m.N
	}
	return r
}

// String shows the sum as a card does: "d20 (**17**) + 8 + 2 Battlemind = **27**".
func (r Roll) String() string {
	var b strings.Builder
	if r.Spec.Count == 1 && len(r.Faces) == 1 {
		fmt.Fprintf(&b, "d%d (**%d**)", r.Spec.Sides, r.Faces[0])
		if r.Spec.Plus == 0 && len(r.Mods) == 0 {
			return b.String()
		}
	} else {
		faces := make([]string, len(r.Faces))
		for i, face := range r.Faces {
			faces[i] = strconv.Itoa(face)
		}
		fmt.Fprintf(&b, "%dd%d (%s)", r.Spec.Count, r.Spec.Sides, strings.Join(faces, ", "))
	}
	Mod{N: r.Spec.Plus}.writeTo(&b)
	for _, m := range r.Mods {
		m.writeTo(&b)
	}
	fmt.Fprintf(&b, " = **%d**", r.Total)
	return b.String()
}

func (m Mod) writeTo(b *strings.Builder) {
	switch {
	case m.N > 0:
		fmt.Fprintf(b, " + %d", m.N)
	case m.N < 0:
		fmt.Fprintf(b, " - %d", -m.N)
	default:
		return
	}
	if m.Why != "" {
		b.WriteString(" " + m.Why)
	}
}
