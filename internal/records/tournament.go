package records

var tournamentKinds = []kind{}
