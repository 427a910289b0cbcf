#include "ptx/timing/card.h"

#include <fstream>

#include "machine/settings.h"

namespace warpbook::detail::ptx {

Card::Card(const char* path) {
    std::ifstream file(path);
    file.imbue(std::locale::classic());
    std::string key;
    for (float value = 0; file >> key >> value;) values_[key] = value;
}

float Card::operator[](std::string_view key) const {
    const auto found = values_.find(key);
    return found != values_.end() ? found->second : 0;
}

const Card& the_card() {
    static const Card& card = *new Card(settings.card);
    return card;
}

}  // namespace warpbook::detail::ptx
