// Baseline is the least that a bot can do for a click, which the load benchmark
// measures Parlor against. It is discordgo with all its defaults, answers each
// click with one fixed update, and stores nothing.
//
// It takes the URL of a stand-in's API and a token as its arguments.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"math"
	"net/http"
	"os"
	"os/signal"
	"strconv"
	"strings"
	"syscall"

	"github.com/bwmarrin/discordgo"
)

func main() {
	pooled := flag.Bool("pooled", false, "keep every connection, where by default all but two are closed once idle")
	flag.Parse()
	if flag.NArg() != 2 || !strings.HasPrefix(flag.Arg(0), "http://127.0.0.1:") {
		log.Fatal("usage: baseline [-pooled] http://127.0.0.1:PORT/api TOKEN")
	}
	if err := run(flag.Arg(0), flag.Arg(1), *pooled); err != nil {
		log.Fatal(err)
	}
}

func run(api, token string, pooled bool) error {
	discordgo.EndpointAPI = api + "/v" + discordgo.APIVersion + "/"
	discordgo.EndpointGateway = discordgo.EndpointAPI + "gateway"
	discordgo.EndpointApplications = discordgo.EndpointAPI + "applications"

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	session, err := discordgo.New("Bot " + token)
	if err != nil {
		return err
	}
	if pooled {
		session.Client.Transport = &http.Transport{MaxIdleConnsPerHost: math.MaxInt}
	}
	fixed := board()
	session.AddHandler(func(s *discordgo.Session, event *discordgo.InteractionCreate) {
		kind := discordgo.InteractionResponseUpdateMessage
		if event.Type == discordgo.InteractionApplicationCommand {
			kind = discordgo.InteractionResponseChannelMessageWithSource
		}
		if err := s.InteractionRespond(event.Interaction, &discordgo.InteractionResponse{Type: kind, Data: fixed}); err != nil {
			log.Print(err)
		}
	})
	if err := session.Open(); err != nil {
		return err
	}
	_, err = session.ApplicationCommandBulkOverwrite(session.State.User.ID, "", []*discordgo.ApplicationCommand{{
		Name: "tictactoe", Description: "Show a board",
		Options: []*discordgo.ApplicationCommandOption{{Type: discordgo.ApplicationCommandOptionUser, Name: "opponent", Description: "Anyone"}},
	}})
	if err == nil {
		<-ctx.Done()
	}
	return errors.Join(err, session.Close())
}

// board has the nine buttons of tic-tac-toe, and a line of text.
func board() *discordgo.InteractionResponseData {
	data := &discordgo.InteractionResponseData{Content: "Tic-tac-toe: it is your move.", AllowedMentions: &discordgo.MessageAllowedMentions{}}
	for row := range 3 {
		var buttons []discordgo.MessageComponent
		for cell := 3*row + 1; cell <= 3*row+3; cell++ {
			buttons = append(buttons, discordgo.Button{CustomID: fmt.Sprint("cell:", cell), Label: strconv.Itoa(cell), Style: discordgo.SecondaryButton})
		}
		data.Components = append(data.Components, discordgo.ActionsRow{Components: buttons})
	}
	return data
}
