// The shadow map has no colour to write.
void main()
{
}
