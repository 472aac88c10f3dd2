#include "panel.hpp"

#include <imgui.h>

namespace urto::demo {

Panel::Panel(SDL_Renderer* renderer, const Canvas& canvas) : renderer_(renderer) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.DisplaySize = {static_cast<float>(screen_size.x), static_cast<float>(screen_size.y)};
    unsigned char* pixels = nullptr;
    int width = 0;
    int height = 0;
    io.Fonts->GetTexDataAsRGBA32(&pixels, &width, &height);
    font_ =
        canvas.create_texture(ImageView{{pixels, std::size_t{4} * width * height}, width, height});
}

Panel::~Panel() { ImGui::DestroyContext(); }

void Panel::begin(Vec2 mouse, bool button_down) {
    ImGuiIO& io = ImGui::GetIO();
    io.MousePos = {static_cast<float>(mouse.x), static_cast<float>(mouse.y)};
    io.MouseDown[0] = button_down;
    ImGui::NewFrame();
    has_mouse_ = io.WantCaptureMouse;
    ImGui::SetNextWindowPos({8, 8}, ImGuiCond_Once);
    ImGui::SetNextWindowSize({290, 0});
    ImGui::Begin("urto", nullptr, ImGuiWindowFlags_NoResize);
}

void Panel::end(bool draw) {
    ImGui::End();
    ImGui::Render();
    if (!draw) return;
    const ImDrawData& data = *ImGui::GetDrawData();
    // CmdLists is a pointer in Dear ImGui 1.86 and an ImVector in 1.92; both take an index.
    for (int list_index = 0; list_index < data.CmdListsCount; ++list_index) {
        const ImDrawList* list = data.CmdLists[list_index];
        std::vector<SDL_Vertex> vertices;
        for (const ImDrawVert& vertex : list->VtxBuffer) {
            const auto channel = [&](int shift) { return static_cast<Uint8>(vertex.col >> shift); };
            vertices.push_back({{vertex.pos.x, vertex.pos.y},
                                {channel(IM_COL32_R_SHIFT), channel(IM_COL32_G_SHIFT),
                                 channel(IM_COL32_B_SHIFT), channel(IM_COL32_A_SHIFT)},
                                {vertex.uv.x, vertex.uv.y}});
        }
        const std::vector<int> indices(list->IdxBuffer.begin(), list->IdxBuffer.end());
        for (const ImDrawCmd& command : list->CmdBuffer) {
            const ImVec4& edges = command.ClipRect;
            const SDL_Rect clip{static_cast<int>(edges.x), static_cast<int>(edges.y),
                                static_cast<int>(edges.z - edges.x),
                                static_cast<int>(edges.w - edges.y)};
            SDL_RenderSetClipRect(renderer_, &clip);
            SDL_RenderGeometry(
                renderer_, font_.handle.get(), vertices.data(), static_cast<int>(vertices.size()),
                indices.data() + command.IdxOffset, static_cast<int>(command.ElemCount));
        }
    }
    SDL_RenderSetClipRect(renderer_, nullptr);
}

}  // namespace urto::demo
