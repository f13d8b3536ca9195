#include <gmock/gmock.h>

#include "catalog/catalog.hpp"
#include "support/catalogue.hpp"

namespace zermelo::test {
namespace {

using testing::HasSubstr;

std::string spec_refusal(const std::string& spec) {
    return error_of([&] { make_game(spec); });
}

TEST(Spec, ANumberAfterTheNameSetsEverySize) { EXPECT_EQ(make_game("torus4")->spec(), "torus:w=4,h=4,k=4"); }

TEST(Spec, KeysOverrideTheNumberInAnyOrder) {
    EXPECT_EQ(make_game("torus5:k=4")->spec(), "torus:w=5,h=5,k=4");
    EXPECT_EQ(make_game("plane:k=4,h=6,w=7")->spec(), "plane:w=7,h=6,k=4");
}

TEST(Spec, HasOneSpelling) {
    EXPECT_EQ(make_game(" Plane: W = 04, rule=Normal ")->spec(), "plane:w=4,h=3,k=3");
    EXPECT_EQ(make_game("ultimate")->spec(), "ultimate:rules=standard");
}

TEST(Spec, AnUnknownNameSuggestsTheNearest) {
    EXPECT_THAT(spec_refusal("tours3"), HasSubstr("Did you mean \"torus\"?"));
    EXPECT_THAT(spec_refusal("ultimate:rule=playable"), HasSubstr("Did you mean \"rules\"?"));
    EXPECT_THAT(spec_refusal("ultimate:rules=codinggame"), HasSubstr("Did you mean \"codingame\"?"));
    EXPECT_THAT(spec_refusal("backgammon"), testing::Not(HasSubstr("Did you mean")));
}

TEST(Spec, ABadNumberIsRefusedWithItsRange) {
    EXPECT_THAT(spec_refusal("plane20"), HasSubstr("too large. Give a number from 1 to 19"));
    EXPECT_THAT(spec_refusal("plane:w=18446744073709551619"), HasSubstr("too large"));
    EXPECT_THAT(spec_refusal("plane:h=-3"), HasSubstr("negative"));
    EXPECT_THAT(spec_refusal("plane:k=0"), HasSubstr("too small"));
    EXPECT_THAT(spec_refusal("plane:k=3x"), HasSubstr("not a whole number"));
}

TEST(Spec, ABadFormIsRefused) {
    EXPECT_THAT(spec_refusal("plane:w=3,w=4"), HasSubstr("sets w twice"));
    EXPECT_THAT(spec_refusal("plane:w"), HasSubstr("key=value"));
    EXPECT_THAT(spec_refusal("ultimate3"), HasSubstr("no size"));
    EXPECT_THAT(spec_refusal(""), HasSubstr("unknown game"));
    EXPECT_THAT(spec_refusal("33"), HasSubstr("unknown game \"33\""));
}

TEST(Spec, ControlCharactersAreEscapedInMessages) { EXPECT_THAT(spec_refusal("\x1b[2J"), HasSubstr("\\x1b[2J")); }

TEST(Registry, RefusesANameThatIsTaken) {
    detail::Registry registry = catalog::make_registry();
    EXPECT_THAT(error_of([&] { registry.add(registry.games().front()); }), HasSubstr("already taken"));
}

}  // namespace
}  // namespace zermelo::test
