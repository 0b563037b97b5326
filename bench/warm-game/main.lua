-- A canvas, a stencil, text and blend modes from the start, and a new shader in frame 60.
local graphics, frame, ripple = love.graphics, 0, nil
local canvas = graphics.newCanvas(320, 240)

function love.update()
  frame = frame + 1
  if frame == 60 then
    ripple = graphics.newShader [[
      extern number phase;
      vec4 effect(vec4 color, Image image, vec2 uv, vec2 pixel) {
        float height = 0.0;
        for (int i = 1; i <= 16; i++)
          height += sin(length(pixel - vec2(i * 20, 120)) * 0.2 + phase) / float(i);
        return Texel(image, uv + height * 0.01) * color;
      }]]
    ripple:send("phase", 1)
  end
  if frame > 90 then love.event.quit() end
end

function love.draw()
  graphics.setCanvas({canvas, stencil = true})
  graphics.clear(0, 0, 0.2, 1)
  graphics.stencil(function() graphics.circle("fill", 160, 120, 80) end)
  graphics.setStencilTest("greater", 0)
  graphics.rectangle("fill", 0, 100, 320, 40)
  graphics.setStencilTest()
  graphics.setBlendMode("add")
  graphics.circle("line", 160, 120, 90)
  graphics.setBlendMode("alpha")
  graphics.setCanvas()
  graphics.setShader(ripple)
  graphics.draw(canvas)
  graphics.setShader()
  graphics.print("frame " .. frame, 4, 4)
end
