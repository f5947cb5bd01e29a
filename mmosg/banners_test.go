package mmosg_test

import (
	"fmt"
	"math"

	"git.sharkk.net/eq2go/packetstruct/mmosg"
)

func ExampleBanners() {
	var banners mmosg.Banners
	fmt.Println(banners.Team(2))
	banners.Add(mmosg.BannerAdd{Banner: mmosg.SystemBanner, BannerText: "Syst3m"})
	banners.Add(mmosg.BannerAdd{Banner: 2, BannerText: "Ada"})
	banners.Add(mmosg.BannerAdd{Banner: 2, BannerText: "Ada"})
	banners.Add(mmosg.BannerAdd{Banner: math.MaxUint32, BannerText: "Red"})
	banners.AddToTeam(mmosg.BannerAddToTeam{Banner: 2, TeamBanner: math.MaxUint32})

	team, _ := banners.Team(2)
	for _, banner := range []uint32{mmosg.SystemBanner, 2, team, 3} {
		text, ok := banners.Text(banner)
		fmt.Printf("%q %v\n", text, ok)
	}
	// Output:
	// 0 false
	// "Syst3m" true
	// "Ada" true
	// "Red" true
	// "" false
}
