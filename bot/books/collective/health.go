package collective

import (
	"quickening/bot/card"
	"quickening/bot/engine"
	"quickening/bot/game"
	"quickening/bot/text"
	rules "quickening/rules/collective"
)

func (s *sheet) TimePasses(tx *engine.Tx, c *game.Character, span game.Span) []text.Text {
	if span.InFight {
		return nil
	}
	p := s.Pass(int64(span.Length), false)
	lines := passageLines(c, p, s.IHP)
	if s.State() == rules.Dead && !s.Mortal() && !p.Died && span.Length >= text.Year {
		lines = append(lines, c.Veiled("-# "+c.Label()+" is "+s.whyDown()+".", ""))
	}
	if now := tx.Calendar().Now; now.Year() > (now-span.Length).Year() && s.State() < rules.Bleeding &&
		s.Worn() {
		s.Restore()
		lines = append(lines, restoredText(c))
	}
	return lines
}

// recovery says what gives a god back their ihp and powers.
const recovery = "Gods regain ihp and powers when a GM runs `/gm restore`, and with each new year."

// Waits lists a player's fallen god among what the GMs could attend to.
func (s *sheet) Waits(c *game.Character) []engine.Wait {
	if state := s.State(); c.NPC() || c.Fight != "" || state == rules.Able || state == rules.Dead {
		return nil
	}
	return []engine.Wait{{ID: "restore-" + c.ID, Sort: engine.Chance,
		What: c.Label() + ", who is down until you `/gm restore` them"}}
}

func (s *sheet) Peril(span text.Minutes) text.Text {
	if s.State() == rules.Bleeding && s.Clone().Pass(int64(span), false).Died {
		return "bleeding"
	}
	return ""
}

func (s *sheet) Relieve() { s.Spare() }

func (s *sheet) Rest(_ *engine.Tx, c *game.Character, span text.Minutes) ([]text.Text, error) {
	if s.State() >= rules.Bleeding {
		return nil, card.Refuse("%s is %s, which rest does not mend. A GM can `/gm restore` them.", c.Label(),
			s.whyDown())
	}
	lines := append([]text.Text{text.Format("**%s** rests for %s.", c.Label(), span.Span())},
		passageLines(c, s.Pass(int64(span), true), s.IHP)...)
	if s.Worn() {
		lines = append(lines, c.Veiled("-# Rest gives nothing back. "+recovery, ""))
	}
	return lines, nil
}

func (s *sheet) Cure() text.Text {
	if s.deadForGood() {
		return "A mortal does not return, unless a GM runs `/gm set field:life value:alive`."
	}
	if s.State() == rules.Dead {
		return "They are dead on this plane until `/year advance` has counted off their years, " +
			"or a GM runs `/gm restore` for them."
	}
	return "A healing power, a GM's `/gm restore` or the new year gets them up."
}

func (*sheet) Harms() []string { return []string{"ihp"} }

func (s *sheet) Damage(_ *engine.Tx, c *game.Character, _ string, amount int) ([]text.Text, error) {
	if s.State() == rules.Dead {
		isExtra := c.ID == ""
		return nil, card.Refuse("%s is %s. %s with their name brings them back early.", c.Label(), s.whyDown(),
			text.IfElse(isExtra, "`/gm set field:life value:alive`", "`/gm restore`"))
	}
	var change rules.Change
	exact, vague := text.Format("takes **%s ihp**", text.Number(amount)), text.Text("is struck")
	if amount < 0 {
		change = s.Heal(-amount)
		exact, vague = text.Format("regains **%s ihp**", text.Number(change.To-change.From)), "heals"
	} else {
		change = s.Hurt(amount, false)
	}
	exact += text.Format(", and is at %d/%d", s.IHP, s.MaxIHP())
	return []text.Text{"**" + c.Label() + "** " + c.Veiled(exact, vague) + ".", changeText(c, change)}, nil
}

type restoreArgs struct {
	Character game.Mine `help:"One god, even a dead one; all the living outside fights if left out"`
}

func restore(tx *engine.Tx, a restoreArgs) error {
	if a.Character != "" {
		return game.Act(tx, a.Character, engine.TopicCharacter, func(c *game.Character) ([]text.Text, error) {
			s, ours := c.Sheet.(*sheet)
			if !ours {
				return nil, c.Lacks("ihp; try `/gm set`")
			}
			s.Restore()
			return []text.Text{restoredText(c)}, nil
		})
	}
	var out card.Card
	var about []engine.Ref
	for _, c := range game.Characters.All(tx, engine.Query{Tag: key, States: []string{game.StateActive}}) {
		if s := sheetOf(c); c.Fight == "" && s.State() != rules.Dead && s.Worn() {
			s.Restore()
			tx.Save(c)
			out.Add(c.Concealed(restoredText(c)))
			about = append(about, c.Ref())
		}
	}
	if len(about) == 0 {
		return card.Refuse("No living god outside a fight has lost ihp or powers. " +
			"Name a god to restore one who is dead or fighting.")
	}
	out.Title = "The gods are restored"
	tx.Tell(engine.TopicCharacter, out, about...)
	return nil
}

func restoredText(c *game.Character) text.Text {
	return "**" + c.Label() + "** is whole again, with every power" +
		c.Veiled(text.Format(" and %d ihp", sheetOf(c).IHP), "") + "."
}

func stateText(state rules.State) text.Text {
	return [...]text.Text{"", "spent, and unable to attack", "unconscious and bleeding", "dead on this plane"}[state]
}

// wardedText says how much of some damage a ward took.
func wardedText(c *game.Character, change rules.Change) text.Text {
	if change.Warded == 0 {
		return ""
	}
	share := text.IfElse(change.From == change.To, "it all", text.Number(change.Warded)+" of it")
	return c.Veiled(text.Format("-# The ward of %s takes %s.", c.Label(), share), "")
}

// changeText says where a loss or gain of ihp left a god, if that is news.
func changeText(c *game.Character, change rules.Change) text.Text {
	switch {
	case sheetOf(c).Mortal():
	case change.State == rules.Dead:
		return text.Format("💀 **%s is dead on this plane**%s.", c.Label(),
			c.Veiled(" for "+text.Count(change.Years, "year"), ""))
	case change.State != rules.Able && change.To != change.From:
		return text.Format("%s is **%s**.", c.Label(), stateText(change.State))
	case change.From <= 0 && change.To > 0:
		return c.Label() + " **rises**."
	}
	return ""
}

// passageLines tells what time did to a god, who was left with some ihp.
func passageLines(c *game.Character, p rules.Passage, ihp int) []text.Text {
	var lines []text.Text
	for _, name := range p.Ended {
		lines = append(lines, text.Format("-# %s wears off %s.", text.Escape(name), c.Label()))
	}
	switch {
	case p.Died && sheetOf(c).Mortal():
		lines = append(lines, text.Format("💀 **%s bleeds out.**", c.Label()))
	case p.Died:
		lines = append(lines, text.Format("💀 **%s bleeds out**, and is dead on this plane for a year.", c.Label()))
	case p.Bled > 0:
		lines = append(lines, text.Format("%s bleeds%s.", c.Label(),
			c.Veiled(text.Format(", down to %d ihp", ihp), "")))
	}
	if p.Returned {
		lines = append(lines, text.Format("🌅 **%s returns** to this plane, whole.", c.Label()))
	}
	return lines
}
