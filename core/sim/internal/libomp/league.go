package libomp

import (
	"cmp"

	"github.com/heddle-ir/heddle/core/sim/internal/choice"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
)

const (
	// openTeams is the largest league that is tried where the program names no size.
	openTeams = 3
	// leagueThreads is the most threads that a league's teams have in all.
	leagueThreads = guest.MaxThreads * 7 / 8
	largestLeague = 256
)

var leagues = table{
	"__kmpc_fork_teams": restoringTarget((*member).forkTeams),
	"__kmpc_push_num_teams": func(m *member, _ guest.Thread, a guest.Args) {
		m.next = request{mostTeams: max(a.Int(2), 0), threadLimit: max(a.Int(3), 0)}
	},
	"__kmpc_push_num_teams_51": func(m *member, _ guest.Thread, a guest.Args) {
		m.next = request{fewestTeams: max(a.Int(2), 0), mostTeams: max(a.Int(3), 0), threadLimit: max(a.Int(4), 0)}
	},
	"omp_get_team_num":           query(func(m *member) int { return m.amongTeams().index }),
	"omp_get_num_teams":          query(func(m *member) int { return m.amongTeams().size }),
	"omp_get_max_teams":          query(func(m *member) int { return m.library.teams }),
	"omp_set_num_teams":          setter("number of teams", 1, func(m *member) *int { return &m.library.teams }),
	"omp_get_teams_thread_limit": query(func(m *member) int { return m.library.teamsThreadLimit }),
	"omp_set_teams_thread_limit": setter("thread limit", 1, func(m *member) *int { return &m.library.teamsThreadLimit }),
}

// A rank is a place among those that share a loop.
type rank struct{ index, size int }

func (m *member) amongThreads() rank { return rank{m.index, m.team.size()} }

func (m *member) amongTeams() rank {
	if m.team.seat == nil {
		return rank{0, 1}
	}
	return m.team.seat.amongThreads()
}

func (m *member) leagueSize() int {
	most := cmp.Or(m.next.mostTeams, m.library.teams)
	fewest := min(cmp.Or(m.next.fewestTeams, most, 1), cmp.Or(most, 1))
	most = min(cmp.Or(most, openTeams), fewest+openTeams-1)
	return min(fewest+m.thread.Choose(choice.Teams, most-fewest+1), largestLeague)
}

func (m *member) forkTeams(a guest.Args, then func()) {
	size := m.leagueSize()
	c := m.task.controls
	c.threadLimit = min(cmp.Or(m.next.threadLimit, m.library.teamsThreadLimit, c.threadLimit), leagueThreads/size)
	c.threads = min(c.threads, c.threadLimit)
	league := newTeam(m.thread, m.team.group)
	league.founder = m
	league.origin = m.thread.Caller()
	forward := m.thread.Forward(len(a.Words[3:]))
	m.launch(league, size, c, func(seat *member, then func()) {
		initial := seat.initialTeam().add(seat.host, c)
		initial.runRegion("teams", a.Word(2), a.Words[3:], func() { seat.awaitEnd(then) })
		forward(initial.thread)
	}, then)
}

// initialTeam returns the team, of one thread, that a member of a league starts in.
func (m *member) initialTeam() *team {
	founder := m.team.founder
	team := newTeam(m.thread, m.team.group)
	if m.index > 0 {
		team.group = &contentionGroup{id: team.key.Owner, isTarget: m.team.group.isTarget}
	}
	if team.seat, team.level, team.activeLevel = m, founder.team.level, founder.team.activeLevel; team.level > 0 {
		team.founder = founder
	}
	return team
}

// isInitial reports whether m runs a teams region itself, and no parallel region within it.
func (m *member) isInitial() bool { return m.team.seat != nil && m.team.origin == nil }
