#include "explorer/browser.hpp"

#include "support/scratch_folder.hpp"

namespace zermelo::test {
namespace {

// WebDriver's codes for keys.
const std::string enter_key = "\uE007";
const std::string right_key = "\uE014";
const std::string down_key = "\uE015";

// conda-forge has no Chromium, and in a container its sandbox may not start. .ci/run lets no test be skipped.
class SlowBrowser : public testing::Test {
    void SetUp() override {
        try {
            const Browser probe;
        } catch (const std::runtime_error& error) {
            GTEST_SKIP() << "no browser starts: " << error.what();
        }
    }
};

TEST_F(SlowBrowser, PlaysTheTorusToXsWin) {
    const Served served;
    Browser browser;
    browser.open(served.url());
    for (int plies = 7; plies > 0; --plies) {
        browser.wait_for("#status[data-done=true]", "X wins in " + std::to_string(plies) + " pl");
        EXPECT_EQ(browser.text_of(".cell.best:not(.copy) span"), (plies % 2 != 0 ? "W" : "L") + std::to_string(plies));
        browser.click(".cell.best:not(.copy)");
    }
    browser.wait_for("#status", "X has won");
    EXPECT_EQ(browser.count(".cell.copy"), 7 * 7 - 9);
    EXPECT_GE(browser.count(".cell.X.on-line:not(.copy)"), 3);

    browser.click("#undo");
    browser.wait_for("#status[data-done=true]", "X wins in 1 ply");
    browser.click("#share");
    browser.open(browser.value_of("document.querySelector('#link').value"));
    browser.wait_for("#status[data-done=true]", "X wins in 1 ply");
    browser.click("#step");
    browser.wait_for("#status", "X has won");
    EXPECT_EQ(browser.value_of(
                  "performance.getEntriesByType('resource').filter(r => !r.name.startsWith(location.origin)).length"),
              0);
}

TEST_F(SlowBrowser, NamesAStepOfMorrisByItsCells) {
    const Served served;
    Browser browser;
    browser.open(served.url() + "#game=morris&moves=4+1+6+2+0+3");
    browser.wait_for("#status[data-done=true]", "X wins in 3 plies");
    EXPECT_EQ(browser.text_of("#line button"), "a1-b1");
    browser.click("#step");
    browser.wait_for("#status[data-done=true]", "X wins in 2 plies");
}

TEST_F(SlowBrowser, WorksByKeyboardAndAtAPhonesWidth) {
    const Served served("--time-limit 1d");
    Browser browser;
    browser.resize(360, 700);
    browser.open(served.url() + "#game=plane3");
    browser.wait_for("#status[data-done=true]", "draw");
    browser.type(".cell[tabindex='0']", right_key + down_key + enter_key);
    browser.wait_for("#played", "b2");
    browser.type(":focus", "u");
    browser.wait_for("#played", "None");

    browser.click("#pasting summary");
    browser.type("#pasted", "X | X |\n--+---+--\nO | O |\n--+---+--\n  |   | Q");
    browser.click("#use");
    browser.wait_for("#error", "\"Q\"");
    browser.type("#pasted", "\uE003");
    browser.click("#use");
    browser.wait_for("#status[data-done=true]", "X wins in 1 ply");

    // Its search never ends, and the page goes on.
    browser.open(served.url() + "#game=ultimate");
    browser.wait_for("#moves", "estimate");
    browser.click(".cell[data-move=ea]");
    browser.wait_for("#where", "board a");
    EXPECT_EQ(browser.count(".frame.playable"), 1);
    EXPECT_EQ(browser.value_of("document.documentElement.scrollWidth"), 360);
    EXPECT_EQ(browser.value_of("(board => board.scrollWidth <= board.clientWidth)(document.querySelector('#board'))"),
              true);
}

TEST_F(SlowBrowser, ATwistMirrorsTheCopies) {
    const Served served;
    Browser browser;
    browser.open(served.url() + "#game=mobius4&moves=0");
    browser.wait_for("#played", "a4");
    // Beyond the right edge, the top left cell comes back in the bottom row.
    EXPECT_EQ(browser.value_of("[...document.querySelectorAll('.cell.X.copy')].map(c => c.style.gridRowStart + ' ' + "
                               "c.style.gridColumnStart)"),
              nlohmann::json::array({"4 13"}));
}

TEST_F(SlowBrowser, NamesFromARuleFileStayText) {
    const ScratchFolder folder;
    const Served served("--game " +
                        folder.write("odd.toml", "cells = 2\ncell_names = ['<img/src=x>', '&lt;#']\nlines = [[0]]\n"));
    Browser browser;
    browser.open(served.url());
    browser.wait_for("#status[data-done=true]", "X wins in 1 ply");
    EXPECT_THAT(browser.text_of("#board pre"), testing::HasSubstr("<img/src=x>"));
    EXPECT_EQ(browser.count("img"), 0);
    browser.click("#moves button:not(.best)");
    browser.wait_for("#played", "&lt;#");
}

}  // namespace
}  // namespace zermelo::test
