<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="thin-walls" tilewidth="128" tileheight="128" columns="7" tilecount="49">
 <tileoffset x="-64" y="-64" />
 <image source="thin-walls.png" width="896" height="896" />
 <wangsets>
  <wangset name="house" type="edge" tile="-1">
   <wangcolor name="house" color="#d08030" tile="-1" probability="1" />
   <wangtile tileid="0" wangid="0,0,0,0,0,0,1,0" />
   <wangtile tileid="1" wangid="0,0,0,0,1,0,0,0" />
   <wangtile tileid="2" wangid="0,0,0,0,1,0,1,0" />
   <wangtile tileid="3" wangid="0,0,1,0,0,0,0,0" />
   <wangtile tileid="4" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="5" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="6" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="7" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="8" wangid="0,0,1,0,1,0,0,0" />
   <wangtile tileid="9" wangid="0,0,1,0,1,0,1,0" />
   <wangtile tileid="10" wangid="1,0,0,0,0,0,0,0" />
   <wangtile tileid="11" wangid="1,0,0,0,0,0,1,0" />
   <wangtile tileid="12" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="13" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="14" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="15" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="16" wangid="1,0,0,0,1,0,1,0" />
   <wangtile tileid="17" wangid="1,0,1,0,0,0,0,0" />
   <wangtile tileid="18" wangid="1,0,1,0,0,0,1,0" />
   <wangtile tileid="19" wangid="1,0,1,0,1,0,0,0" />
   <wangtile tileid="20" wangid="1,0,1,0,1,0,1,0" />
  </wangset>
  <wangset name="ruin" type="edge" tile="-1">
   <wangcolor name="ruin" color="#d08030" tile="-1" probability="1" />
   <wangtile tileid="21" wangid="0,0,0,0,0,0,1,0" />
   <wangtile tileid="22" wangid="0,0,0,0,1,0,0,0" />
   <wangtile tileid="23" wangid="0,0,0,0,1,0,1,0" />
   <wangtile tileid="24" wangid="0,0,1,0,0,0,0,0" />
   <wangtile tileid="25" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="26" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="27" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="28" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="29" wangid="0,0,1,0,1,0,0,0" />
   <wangtile tileid="30" wangid="0,0,1,0,1,0,1,0" />
   <wangtile tileid="31" wangid="1,0,0,0,0,0,0,0" />
   <wangtile tileid="32" wangid="1,0,0,0,0,0,1,0" />
   <wangtile tileid="33" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="34" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="35" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="36" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="37" wangid="1,0,0,0,1,0,1,0" />
   <wangtile tileid="38" wangid="1,0,1,0,0,0,0,0" />
   <wangtile tileid="39" wangid="1,0,1,0,0,0,1,0" />
   <wangtile tileid="40" wangid="1,0,1,0,1,0,0,0" />
   <wangtile tileid="41" wangid="1,0,1,0,1,0,1,0" />
  </wangset>
 </wangsets>
</tileset>
