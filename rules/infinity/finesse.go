package infinity

// Skill returns the skill that attacks with w.
func (w *Weapon) Skill() Skill {
	if w.IsGun() {
		return RangedCombat
	}
	return HandToHand
}

// mainWeapon returns the gun, unless there is none or the favoured skill is HandToHand.
func (s *Sheet) mainWeapon(favoured Skill) *Weapon {
	if favoured == HandToHand || !s.Gun.IsGun() {
		return &s.Weapon
	}
	return &s.Gun
}

// Specialise gives a new explorer finesse if their main weapon is light, and takes it away
// if it is not. Their better combat skill says which that is, or if they have none, the favoured one.
func (s *Sheet) Specialise(favoured Skill) {
	switch lead := s.Rank(HandToHand) - s.Rank(RangedCombat); {
	case lead > 0:
		favoured = HandToHand
	case lead < 0:
		favoured = RangedCombat
	}
	s.Finesse = ""
	if w := s.mainWeapon(favoured); w.shortfall() > 0 {
		s.Finesse = w.Skill()
	}
}

// FinesseBonus is what the explorer's finesse adds to the damage of a weapon.
// It depends on the weapon, so none of it carries over to a heavier one.
func (s *Sheet) FinesseBonus(w *Weapon) int {
	if s.Finesse != w.Skill() {
		return 0
	}
	return w.shortfall()
}

// shortfall is the least damage that w must add to deal as much in a round as a
// medium pistol, if it is a gun, or else a sword. Only an ordinary weapon has any.
func (w *Weapon) shortfall() (points int) {
	if !w.Ordinary() {
		return 0
	}
	measure, raised := &sword, *w
	if w.IsGun() {
		measure = &mediumPistol
	}
	for ; raised.firepower() < measure.firepower(); points++ {
		raised.Damage.Plus++
	}
	return points
}
